// Keeps changing text right under a browser's page translation.
//
// A translator replaces text nodes with <font> elements, while Yew goes on writing to the nodes that it made. So each
// such node is put back, empty. When Yew next changes anything in that element, the translation is removed and the
// original text returns, for the translator to translate again.

/**
 * For each translated element, its emptied text nodes and what they said.
 * @type {WeakMap<Node, Map<Node, string>>}
 */
const originals = new WeakMap();

/** @param {Node} node */
const isTranslation = (node) => node.nodeName === "FONT";

/** @param {MutationRecord} record */
function putBack({ target, removedNodes, nextSibling }) {
  for (const node of removedNodes) {
    if (!(node instanceof Text)) continue;
    const texts = originals.get(target) ?? new Map();
    originals.set(target, texts.set(node, node.data || (texts.get(node) ?? "")));
    if (node.parentNode && node.parentNode !== target) node.before(node.data);
    node.data = "";
    target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
  }
}

/** @param {Node} element */
function restore(element) {
  const texts = originals.get(element);
  if (!texts) return;
  originals.delete(element);
  [...element.childNodes].filter(isTranslation).forEach((translation) => translation.remove());
  for (const [node, text] of texts) node.nodeValue ||= text;
}

/** @param {MutationRecord[]} records */
function follow(records) {
  const targetsOf = (/** @type {"addedNodes" | "removedNodes"} */ nodes) =>
    new Set(records.filter((record) => [...record[nodes]].some(isTranslation)).map(({ target }) => target));
  const [translated, untranslated] = [targetsOf("addedNodes"), targetsOf("removedNodes")];
  // Backwards, so that each node finds the neighbour that it had.
  records.filter(({ target }) => translated.has(target)).reverse().forEach(putBack);
  for (const { type, target, addedNodes } of records) {
    if (type === "characterData" && target.parentNode && !translated.has(target.parentNode)) {
      originals.get(target.parentNode)?.delete(target);
      restore(target.parentNode);
    } else if (!translated.has(target)) {
      // "Show original" may bring copies of the text nodes that are already here.
      const isCopy = (/** @type {Node} */ node) => node instanceof Text && originals.get(target)?.has(node) === false;
      if (untranslated.has(target)) [...addedNodes].filter(isCopy).forEach((copy) => copy.parentNode?.removeChild(copy));
    }
  }
  records.filter(({ type, target }) => type === "childList" && !translated.has(target)).forEach(({ target }) => restore(target));
}

/** @param {Element} root */
export function surviveTranslation(root) {
  const observer = new MutationObserver((records) => {
    follow(records);
    observer.takeRecords();
  });
  observer.observe(root, { childList: true, characterData: true, subtree: true });
}
