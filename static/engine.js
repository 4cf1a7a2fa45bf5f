// The part of <raft-lens> that is fetched when the first one nears the viewport.

import * as host from "./host.js";
import * as wasm from "./raftlens-web.js";

export { surviveTranslation } from "./translation.js";
export { host };
export const { Widget } = wasm;

const MOST_BYTES = 2 ** 20;

/**
 * Reads at most a byte more than any script may have, which is enough to refuse it.
 * @param {string} url
 */
async function fetchFile(url) {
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
  const blob = new Blob(chunks);
  return { text: await host.readText(blob), size: blob.size };
}

/** A widget is whole once it is ready, so it waits for both files. */
async function loadWasm() {
  await wasm.default();
  if (!(await wasm.loadTheRest())) throw new Error("Could not load the second of its two wasm files.");
}

/** Resolves to the styles, once widgets can be made. */
export async function start() {
  const [css] = await Promise.all([fetchFile(new URL("raftlens.css", import.meta.url).href), loadWasm()]);
  const styles = new CSSStyleSheet();
  styles.replaceSync(css.text);
  return styles;
}

/**
 * Where "Open in the playground" leads, or null if nowhere.
 * @param {string | null} attribute
 * @param {string} base
 */
export function playgroundAt(attribute, base) {
  if (attribute === "none") return null;
  const url = attribute === null ? new URL("index.html", import.meta.url) : new URL(attribute, base);
  if (!url.protocol.startsWith("http")) throw new Error(`The playground "${attribute}" is not a web address.`);
  return url.href.split("#")[0];
}

const LOST_LINE_ENDS = "The scenario seems to have lost its line ends. Put it in a <pre> inside the <raft-lens>.";

/**
 * Fetches a widget's source if it must, and gives a function that opens it.
 * @param {string | null} url
 * @param {string | null} link
 * @param {string} script The text inside the element, and then the same with the space around it.
 * @param {string} untrimmed
 * @returns {Promise<(perform: (request: (widget: wasm.Widget) => void) => Promise<void>, start: number) => Promise<void>>}
 */
export async function opener(url, link, script, untrimmed) {
  if (link !== null) return (perform) => perform((widget) => widget.openLink(link.slice(link.indexOf("#"))));
  if (url !== null) {
    if (/\.(md|markdown)$/i.test(new URL(url).pathname)) {
      throw new Error("A lesson must be compiled first. Run `raftlens compile` on it, and put the .json file in src.");
    }
    const { text, size } = await fetchFile(url);
    return (perform, start) => perform((widget) => widget.open(text, start, size));
  }
  // Vue and HTML minifiers turn each line end into a space. A comment then hides all that follows it.
  const hasLostLineEnds = /^ \S.* $/.test(untrimmed);
  if (hasLostLineEnds && script.includes("#")) throw new Error(LOST_LINE_ENDS);
  return (perform, start) =>
    perform((widget) => widget.open(script, start)).catch((error) => {
      throw hasLostLineEnds ? new Error(`${error.message} ${LOST_LINE_ENDS}`) : error;
    });
}
