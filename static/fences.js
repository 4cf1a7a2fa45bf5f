// Shows each fenced `raft` block of a docs site as a <raft-lens>, on this page and any that replaces it.

import "./embed.js";

// In order: mdBook and plain Markdown; MkDocs; Docusaurus and VitePress; Sphinx.
const BLOCKS = "pre:has(> code.language-raft), pre.language-raft, div.language-raft, div.highlight-raft";
// Tools disagree about what may follow a fence's language, so attributes go inside: `#| start: end`.
const OPTION = /^\s*#\|\s*(.*?)\s*(?::\s*(.*?)\s*)?$/;
const SWITCHES = ["autoplay", "figure"];
const NAMES = ["lesson", "src", "link", "start", "chapter", "twin", "panels", "controls", "playground", "theme", ...SWITCHES];

/**
 * A block is hidden and not replaced, because React fails on finding that its nodes have gone.
 * @type {Map<HTMLElement, HTMLElement[]>}
 */
const widgets = new Map();

/** @param {Element} block */
function linesOf(block) {
  const code = /** @type {Element} */ ((block.querySelector("code") ?? block.querySelector("pre") ?? block).cloneNode(true));
  code.querySelectorAll(".linenos").forEach((number) => number.remove());
  // Docusaurus ends each line with a <br>, and fills an empty one with a line break as well.
  const rows = [...code.querySelectorAll(".token-line")];
  return rows.length ? rows.map((row) => row.textContent.replace("\n", "")) : code.textContent.split("\n");
}

/**
 * @param {string} name
 * @param {string} value
 */
function faultIn(name, value) {
  if (!NAMES.includes(name)) return `there is no option "${name}". Write \`#| name: value\`, with one of: ${NAMES.join(", ")}.`;
  if (SWITCHES.includes(name) && !/^(|true|false|yes|no|on|off|1|0)$/i.test(value)) return `${name} cannot be "${value}". Write true or false.`;
  if (name === "theme" && !["light", "dark"].includes(value)) return `theme cannot be "${value}". Write light or dark.`;
}

/**
 * The widget, after a warning for each option that it had to leave out.
 * @param {Element} block
 */
function elementsFor(block) {
  const widget = document.createElement("raft-lens");
  /** @type {HTMLElement[]} */
  const warnings = [];
  const script = linesOf(block).map((line, nth) => {
    const [isOption, name = "", written = ""] = OPTION.exec(line) ?? [];
    if (!isOption) return line;
    // People write these as YAML, in quotes or as a list.
    const value = written.replace(/^(["'])(.*)\1$|^\[(.*)\]$/, "$2$3");
    const fault = faultIn(name, value);
    if (fault) warnings.push(Object.assign(document.createElement("p"), { role: "alert", textContent: `raftlens, line ${nth + 1} of this block: ${fault}` }));
    else widget.setAttribute(name, value);
    // It leaves an empty line, so that an error's line number is the block's.
    return "";
  });
  widget.textContent = `\n${script.join("\n")}`;
  return [...warnings, widget];
}

/** Until React or Vue has hydrated the page, it expects the page exactly as it was served. */
function isHydrating() {
  const isVitePressHydrating = "__VP_HASH_MAP__" in window && !("__vue_app__" in (document.getElementById("app") ?? {}));
  return isVitePressHydrating || document.documentElement.dataset.hasHydrated === "false";
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let nextLook;

function showWidgets() {
  clearTimeout(nextLook);
  if (isHydrating()) {
    nextLook = setTimeout(showWidgets, 50);
    return;
  }
  for (const [block, elements] of widgets) {
    if (block.isConnected) continue;
    elements.forEach((element) => element.remove());
    widgets.delete(block);
  }
  for (const block of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(BLOCKS))) {
    if (widgets.has(block) || block.parentElement?.closest(BLOCKS)) continue;
    const elements = elementsFor(block);
    widgets.set(block, elements);
    block.style.display = "none";
    block.after(...elements);
  }
}

new MutationObserver(showWidgets).observe(document.documentElement, { childList: true, subtree: true });
showWidgets();
