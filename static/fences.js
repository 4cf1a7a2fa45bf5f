// Shows each fenced `raft` block of a docs site as a <raft-lens>, on this page and any that replaces it.

import "./embed.js";

// In order: mdBook and plain Markdown; MkDocs; Docusaurus; Sphinx.
const BLOCKS = "pre:has(> code.language-raft), pre.language-raft, div.language-raft, div.highlight-raft";
// Tools disagree about what may follow a fence's language, so attributes go inside: `#| start: end`.
const OPTION = /^\s*#\|\s*(lesson|src|link|start|twin|panels|theme|autoplay)\s*(?::(.*))?$/;

/**
 * A block is hidden and not replaced, because React fails on finding that its nodes have gone.
 * @type {Map<HTMLElement, HTMLElement>}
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

/** @param {Element} block */
function widgetFor(block) {
  const widget = document.createElement("raft-lens");
  const script = [];
  for (const line of linesOf(block)) {
    const [, name, value = ""] = OPTION.exec(line) ?? [];
    if (name) widget.setAttribute(name, value.trim());
    else script.push(line);
  }
  widget.textContent = script.join("\n");
  return widget;
}

function showWidgets() {
  // Until Docusaurus has hydrated the page, React expects it exactly as it was served.
  if (document.documentElement.dataset.hasHydrated === "false") return;
  for (const [block, widget] of widgets) {
    if (block.isConnected) continue;
    widget.remove();
    widgets.delete(block);
  }
  for (const block of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(BLOCKS))) {
    if (widgets.has(block) || block.parentElement?.closest(BLOCKS)) continue;
    const widget = widgetFor(block);
    widgets.set(block, widget);
    block.style.display = "none";
    block.after(widget);
  }
}

new MutationObserver(showWidgets).observe(document.documentElement, { childList: true, subtree: true, attributeFilter: ["data-has-hydrated"] });
showWidgets();
