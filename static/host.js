// What the wasm asks of the browser, and what is left to do if the wasm aborts.

/** @type {Set<HTMLElement>} */
const guarded = new Set();
/** @type {string | undefined} */
let abortMessage;

/**
 * Replaces `root`'s content with a message and, if there is one, a script to keep.
 * @param {HTMLElement} root
 * @param {string} message
 * @param {string} [script]
 */
function showFailure(root, message, script) {
  const box = Object.assign(document.createElement("div"), { className: "failure", role: "alert" });
  box.append(Object.assign(document.createElement("p"), { textContent: message }));
  if (script) {
    const text = Object.assign(document.createElement("textarea"), { value: script, readOnly: true, rows: 8, ariaLabel: "Script" });
    const save = Object.assign(document.createElement("button"), { textContent: "Download the script" });
    save.addEventListener("click", () => download("run.raft", "text/plain", script));
    box.append(text, save);
  }
  root.replaceChildren(box);
}

/**
 * Has `root` show the failure if the wasm aborts. Returns a function that undoes this.
 * @param {HTMLElement} root
 */
export function guard(root) {
  guarded.add(root);
  return () => guarded.delete(root);
}

/** Why the wasm has stopped, if it has. */
export const aborted = () => abortMessage;

/** @param {string} cause */
export function reportAbort(cause) {
  if (abortMessage) return;
  abortMessage = `raftlens has stopped on an internal error (${cause}). Reload the page to start it again.`;
  for (const root of guarded) {
    const lens = /** @type {(Element & { raftlensScript?: string }) | null} */ (root.querySelector(".lens"));
    showFailure(root, `${abortMessage} Here is your run, as a script.`, lens?.raftlensScript);
  }
}

/**
 * Running out of memory or of stack traps without passing through the panic hook.
 * @param {unknown} error
 */
function reportTrap(error) {
  if (error instanceof WebAssembly.RuntimeError && error.stack?.includes("raftlens")) reportAbort(error.message);
}
addEventListener("error", (event) => reportTrap(event.error));
addEventListener("unhandledrejection", (event) => reportTrap(event.reason));

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/**
 * Copies the field before `button`, and says so in the element after it.
 * @param {Element} button
 */
export async function copyField(button) {
  const field = /** @type {HTMLTextAreaElement} */ (button.previousElementSibling);
  const status = /** @type {Element} */ (button.nextElementSibling);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = "Copied";
  } catch {
    status.textContent = "Selected: copy it with your keyboard";
  }
}

/**
 * @param {string} url
 * @param {(text: string | undefined) => void} done
 */
export async function fetchText(url, done) {
  const response = await fetch(url).catch(() => undefined);
  done(response?.ok ? await response.text().catch(() => undefined) : undefined);
}

/**
 * Unlike `blob.text()`, this honours a byte-order mark.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function readText(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)), onerror: reject });
    reader.readAsText(blob, "utf-8");
  });
}

/**
 * @param {Event} event A drop, or a change in a file picker.
 * @param {number} mostBytes
 * @param {(name: string, text: string, size: number) => void} done
 */
export async function readFile(event, mostBytes, done) {
  const source = event instanceof DragEvent ? event.dataTransfer : /** @type {HTMLInputElement} */ (event.target);
  const file = source?.files?.[0];
  if (!file) return;
  const start = file.slice(0, mostBytes);
  // A dropped folder has no bytes to read.
  await readText(start).then((text) => done(file.name, text, start.size), () => {});
}

let hasAskedToKeepStorage = false;

/** Only once for each visit, because Firefox passes the question on to the reader. A browser may say no. */
export function askToKeepStorage() {
  if (!hasAskedToKeepStorage) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeepStorage = true;
}

/** @param {number} millis */
export const localTime = (millis) => new Date(millis).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * A browser that refuses leaves the page filling its window, which will do.
 * @param {boolean} isOn
 */
export function setFullscreen(isOn) {
  if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

export function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function switchTheme() {
  const theme = isDark() ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  try {
    localStorage.setItem("raftlens.theme", theme);
  } catch {
    // With storage blocked, the choice lasts until the page is closed.
  }
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
