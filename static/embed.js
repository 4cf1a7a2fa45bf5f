// Defines <raft-lens>. Everything else is fetched when the first one nears the viewport.

const SCENARIO_PANELS = "lanes sentence controls inspector";
const LESSON_PANELS = `${SCENARIO_PANELS} cluster sequence story`;
const END = 2 ** 32 - 1;
const MOST_BYTES = 2 ** 20;

const placeholder = new CSSStyleSheet();
placeholder.replaceSync(":host{display:block;margin:1em 0}:host([hidden]){display:none}.raftlens:empty{display:block;height:600px}");

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;

/**
 * Reads at most a byte more than any script may have, which is enough to refuse it.
 * @param {string} url
 */
async function fetchBytes(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok || !response.body) throw new Error(`Could not load ${url}${response ? ` (status ${response.status})` : ""}.`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let size = 0; size <= MOST_BYTES; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  void reader.cancel();
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** A widget is whole once it is ready, so it waits for both files. */
async function loadWasm() {
  const wasm = await import("./raftlens-web.js");
  await wasm.default();
  if (!(await wasm.loadTheRest())) throw new Error("Could not load the second of its two wasm files.");
  return wasm;
}

async function loadEngine() {
  const [wasm, host, css] = await Promise.all([
    loadWasm(),
    import("./host.js"),
    fetchBytes(beside("raftlens.css")),
  ]);
  const styles = new CSSStyleSheet();
  styles.replaceSync(new TextDecoder().decode(css));
  return { Widget: wasm.Widget, host, styles };
}

/** @type {ReturnType<typeof loadEngine> | undefined} */
let engine;

/** @type {Set<RaftLens>} */
const connected = new Set();
const matchHostThemes = () => connected.forEach((element) => element.attributeChangedCallback("theme"));
const hostWatcher = new MutationObserver(matchHostThemes);
const darkPreference = matchMedia("(prefers-color-scheme: dark)");

/**
 * Docs tools switch themes by an attribute on <html> or <body>, and some fade between them.
 * @param {boolean} on
 */
function watchHostTheme(on) {
  hostWatcher.disconnect();
  if (on) [document.documentElement, document.body].forEach((element) => hostWatcher.observe(element, { attributes: true }));
  const method = on ? "addEventListener" : "removeEventListener";
  darkPreference[method]("change", matchHostThemes);
  document[method]("transitionend", matchHostThemes);
}

/**
 * Light text means a dark page, whichever tool made it so.
 * @param {Element} element
 */
function hasLightText(element) {
  const { color } = getComputedStyle(element);
  const [first = 0, green = 0, blue = 0] = (color.replace(/^color\(\S+/, "").match(/[\d.]+/g) ?? []).map(Number);
  if (color.startsWith("rgb")) return 0.3 * first + 0.6 * green + 0.1 * blue > 128;
  return first > (/^l/.test(color) ? 50 : 0.55);
}

export class RaftLens extends HTMLElement {
  static observedAttributes = ["lesson", "src", "link", "start", "twin", "panels", "theme"];

  #shadow = this.attachShadow({ mode: "open" });
  #frame = Object.assign(document.createElement("div"), { className: "raftlens frame embedded" });
  /** @type {import("./raftlens-web.js").Widget | undefined} */
  #widget;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** Tells a load whether a later one has replaced it. */
  #generation = 0;
  #isOnScreen = false;
  #playsWhenSeen = false;
  #reported = "";
  /** How many of the lesson's answers and tasks the host has been told of. */
  #told = 0;
  /** @type {(() => void)[]} */
  #waiters = [];
  /** @type {(() => void) | undefined} */
  #unguard;
  #nearness = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && void this.ready, { rootMargin: "300px" });
  #edits = new MutationObserver(() => this.#reload());
  #visibility = new IntersectionObserver((entries) => this.#setOnScreen(entries.at(-1)?.isIntersecting ?? false));

  constructor() {
    super();
    this.#shadow.adoptedStyleSheets = [placeholder];
    this.#shadow.append(this.#frame);
    // Docs tools turn the page on arrows and letters, and cannot see that a field in here has the focus.
    this.#frame.addEventListener("keydown", (event) => {
      if (/^(.|Arrow.+)$/.test(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    });
    // A framework may reuse the element for another page's scenario.
    this.#edits.observe(this, { childList: true, characterData: true, subtree: true });
  }

  connectedCallback() {
    connected.add(this);
    watchHostTheme(true);
    this.attributeChangedCallback("theme");
    this.#nearness.observe(this);
    this.#visibility.observe(this);
  }

  disconnectedCallback() {
    // An element that is merely moved is connected again before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      connected.delete(this);
      watchHostTheme(connected.size > 0);
      this.#nearness.disconnect();
      this.#visibility.disconnect();
      this.#release();
    });
  }

  /**
   * @param {string} name
   * @param {string | null} [before]
   * @param {string | null} [after]
   */
  attributeChangedCallback(name, before, after) {
    if (name === "theme") {
      const theme = this.getAttribute("theme");
      this.#frame.style.colorScheme = theme === "light" || theme === "dark" ? theme : hasLightText(this) ? "dark" : "light";
    } else if (before !== after) {
      this.#reload();
    }
  }

  /** @returns {Promise<void>} */
  get ready() {
    if (this.#edits.takeRecords().length) this.#release();
    if (!this.#loading) {
      this.#loading = this.#load();
      // The widget shows its own failure, so a host need not handle it.
      this.#loading.catch(() => {});
    }
    return this.#loading;
  }

  state() {
    return /** @type {import("./embed.d.ts").State} */ (JSON.parse(this.#live.state()));
  }

  /** @param {string} text */
  async run(text) {
    await this.ready;
    await this.#perform(this.#live, (widget) => widget.run(String(text))).catch((error) => {
      this.#fire("error", { message: error.message });
      throw error;
    });
    return this.state();
  }

  play() {
    const widget = this.#live;
    this.#playsWhenSeen = !this.#isOnScreen;
    if (this.#isOnScreen) widget.play();
  }

  pause() {
    this.#playsWhenSeen = false;
    this.#live.pause();
  }

  /** @param {number | string} step */
  seek(step) {
    this.#live.seek(toStep(step));
    this.#playsWhenSeen = false;
  }

  get #live() {
    if (!this.#widget) throw new Error("This <raft-lens> is not ready: await its `ready` first.");
    return this.#widget;
  }

  /** @returns {Promise<void>} */
  async #load() {
    const generation = ++this.#generation;
    const isStale = () => generation !== this.#generation;
    /** @type {import("./raftlens-web.js").Widget | undefined} */
    let widget;
    try {
      engine ??= loadEngine().catch((error) => {
        engine = undefined;
        throw error;
      });
      const { Widget, host, styles } = await engine;
      if (isStale()) return this.#loading;
      this.#shadow.adoptedStyleSheets = [styles, placeholder];
      const [lesson, link] = [this.getAttribute("lesson"), this.getAttribute("link")];
      const url = lesson === null ? this.getAttribute("src") : beside(`lessons/${encodeURIComponent(lesson)}.json`);
      const bytes = url === null ? new TextEncoder().encode((this.textContent ?? "").replace(/^\s*\n/, "").trimEnd()) : await fetchBytes(url);
      if (host.aborted()) throw new Error(host.aborted());
      widget = new Widget(() => queueMicrotask(() => this.#changed()));
      const start = toStep(this.getAttribute("start") ?? 0);
      await this.#perform(widget, (it) => (link === null ? it.open(bytes, start) : it.openLink(link.slice(link.indexOf("#")))));
      const twin = this.getAttribute("twin");
      if (twin !== null && !isStale()) await this.#perform(widget, (it) => it.compare(twin));
      if (!isStale()) {
        if (link !== null && this.hasAttribute("start")) widget.seek(start);
        const root = document.createElement("div");
        widget.mount(root, this.getAttribute("panels") ?? (position(widget).lessonStep ? LESSON_PANELS : SCENARIO_PANELS));
        this.#frame.replaceChildren(root);
        this.#unguard = host.guard(this.#frame);
        this.#widget = widget;
        this.#reported = widget.status().join();
        this.#told = 0;
        this.#playsWhenSeen = this.hasAttribute("autoplay") && !host.prefersReducedMotion();
        this.#setOnScreen(this.#isOnScreen);
        return this.#fire("ready", position(widget));
      }
    } catch (error) {
      if (!isStale()) {
        widget?.free();
        const message = error instanceof Error ? error.message : String(error);
        this.#frame.replaceChildren(Object.assign(document.createElement("p"), { className: "failure", role: "alert", textContent: `raftlens: ${message}` }));
        this.#fire("error", { message });
        throw new Error(message, { cause: error });
      }
    }
    widget?.free();
    return this.#loading;
  }

  /**
   * A long script is played in slices, so wait for the last one.
   * @param {import("./raftlens-web.js").Widget} widget
   * @param {(widget: import("./raftlens-web.js").Widget) => void} request
   */
  async #perform(widget, request) {
    const generation = this.#generation;
    const nextChange = async () => {
      await new Promise((resolve) => this.#waiters.push(() => resolve(undefined)));
      if (generation !== this.#generation) throw new Error("The widget was removed or reloaded.");
    };
    while (widget.status()[4]) await nextChange();
    request(widget);
    while (widget.status()[4]) await nextChange();
    const notice = widget.notice();
    if (notice) throw new Error(notice);
  }

  #changed() {
    this.#waiters.splice(0).forEach((wake) => wake());
    const status = this.#widget?.status().join();
    if (this.#widget && status && status !== this.#reported) {
      this.#reported = status;
      this.#fire("change", position(this.#widget));
    }
    const reports = /** @type {[string, object][]} */ (JSON.parse(this.#widget?.reports(this.#told) ?? "[]"));
    this.#told += reports.length;
    for (const [name, detail] of reports) this.#fire(name, detail);
  }

  /** @param {boolean} isOnScreen */
  #setOnScreen(isOnScreen) {
    this.#isOnScreen = isOnScreen;
    if (!this.#widget) return;
    if (isOnScreen && this.#playsWhenSeen) {
      this.#playsWhenSeen = false;
      this.#widget.play();
    } else if (!isOnScreen && position(this.#widget).playing) {
      this.#playsWhenSeen = true;
      this.#widget.pause();
    }
  }

  #reload() {
    if (!this.#loading) return;
    this.#release();
    void this.ready;
  }

  #release() {
    this.#generation++;
    this.#unguard?.();
    this.#widget?.pause();
    this.#widget?.unmount();
    this.#widget?.free();
    this.#widget = this.#loading = undefined;
    this.#changed();
    this.#frame.replaceChildren();
  }

  /**
   * @param {string} name
   * @param {object} detail
   */
  #fire(name, detail) {
    this.dispatchEvent(new CustomEvent(`raftlens-${name}`, { detail, bubbles: true }));
  }
}

/** @param {number | string} step */
function toStep(step) {
  const number = step === "end" ? END : step === "start" ? 0 : Number(step);
  if (!(number >= 0)) throw new Error(`"${step}" is not a step: use a number, "start" or "end".`);
  return Math.min(number, END);
}

/** @param {import("./raftlens-web.js").Widget} widget */
function position(widget) {
  const [, step, steps, playing, , lessonStep] = widget.status();
  return { step, steps, playing: Boolean(playing), lessonStep };
}

if (!customElements.get("raft-lens")) customElements.define("raft-lens", RaftLens);
