// Shows the storyboard, and the lesson in a widget if there is an embed, again after every save.

/**
 * @typedef {{ style: string, text: string, target?: string, also?: string[] }} Span
 * @typedef {{ paragraph: Span[] } | { code: { code: string } } | { list: { items: Block[][], start: number | null } } | { quote: Block[] }
 *   | { table: { head: Span[][], rows: Span[][][], align: string[] } } | { heading: Span[] } | { timeouts: string[] } | "rule"} Block
 * @typedef {{ title: string, prose: Block[], answers: { text: string, right: boolean, reply: Block[] }[],
 *   task: { brief: Block[], hints: Block[][], done: Block[] } | null, reply?: Block[], for_builders?: Block[] }} Step
 * @typedef {{ svg: string, sentence: string }} Picture
 * @typedef {{ revision: number, hasEmbed: boolean, error: string | null, notes: string[],
 *   lesson: { title: string, steps: Step[] } | null, pictures: Picture[][] }} Storyboard
 */

const POLL_MILLIS = 500;

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 * @param {Record<string, string>} [attributes]
 */
function element(tag, children, attributes = {}) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {Span} span */
function drawSpan({ style, text, target = "", also = [] }) {
  const styles = [style, ...also].filter((name) => ["em", "strong", "code"].includes(name));
  const styled = styles.reduce((inner, tag) => element(tag, [inner]), element("span", [text]));
  if (style === "link") return element("a", [styled], { href: target });
  if (style === "term") return element("abbr", [styled], { title: target });
  return style === "break" ? element("br", []) : styled;
}

/**
 * @param {Block} block
 * @returns {HTMLElement}
 */
function drawBlock(block) {
  if (block === "rule") return element("hr", []);
  if ("paragraph" in block) return element("p", block.paragraph.map(drawSpan));
  if ("code" in block) return element("pre", [block.code.code]);
  if ("timeouts" in block) return element("pre", [["A chart of:", ...block.timeouts].join("\n")]);
  if ("quote" in block) return element("blockquote", block.quote.map(drawBlock));
  if ("heading" in block) return element("h3", block.heading.map(drawSpan));
  if ("list" in block) {
    const items = block.list.items.map((item) => element("li", item.map(drawBlock)));
    return block.list.start === null ? element("ul", items) : element("ol", items, { start: String(block.list.start) });
  }
  const { head, rows, align } = block.table;
  /** @type {(tag: string, cells: Span[][]) => HTMLElement} */
  const row = (tag, cells) => element("tr", cells.map((cell, nth) => element(tag, cell.map(drawSpan), { style: `text-align: ${align[nth]}` })));
  return element("table", [row("th", head), ...rows.map((cells) => row("td", cells))]);
}

/**
 * @param {Step} step
 * @param {string} title
 * @param {Picture[]} pictures
 */
function drawStep({ prose, answers, task, reply, for_builders }, title, pictures) {
  /** @type {(heading: string, blocks: Block[]) => HTMLElement[]} */
  const under = (heading, blocks) => [element("h3", [heading]), ...blocks.map(drawBlock)];
  const words = [
    ...prose.map(drawBlock),
    ...answers.flatMap(({ text, right, reply }) => under(`${right ? "Right" : "Wrong"}: ${text}`, reply)),
    ...(task ? [...under("Task", task.brief), ...task.hints.flatMap((hint) => under("Hint", hint)), ...under("Done", task.done)] : []),
    ...(reply ? under("After any answer", reply) : []),
    ...(for_builders ? under("For builders", for_builders) : []),
  ];
  const figures = pictures.map(({ svg, sentence }, nth) => {
    const alt = nth === 0 ? "The cluster at this step" : "The cluster after the answer or the solution";
    return element("figure", [element("img", [], { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt }), element("figcaption", [sentence])]);
  });
  return element("section", [element("h2", [title]), element("div", words), element("div", figures)], { "aria-label": title });
}

let openStep = 1;
addEventListener("raftlens-change", ({ detail }) => (openStep = detail.lessonStep));

/** @param {Storyboard} storyboard */
function show({ revision, hasEmbed, error, notes, lesson, pictures }) {
  part("#error").textContent = error;
  if (!lesson || (error && part("#steps").hasChildNodes())) return;
  document.title = part("h1").textContent = lesson.title;
  part("#notes").textContent = notes.join("\n\n");
  part("#steps").replaceChildren(...lesson.steps.map((step, nth) => drawStep(step, `${nth + 1}. ${step.title}`, pictures[nth])));
  if (!hasEmbed) return;
  void import(new URL("embed/embed.js", location.href).href);
  part("#player").replaceChildren(element("raft-lens", [], { src: `lesson.json?${revision}`, start: String(openStep) }));
}

/** @param {number | ""} known The revision on the screen. */
async function follow(known) {
  try {
    const storyboard = /** @type {Storyboard | null} */ (await (await fetch(`storyboard.json?${known}`)).json());
    if (storyboard) show(storyboard);
    setTimeout(follow, POLL_MILLIS, storyboard?.revision ?? known);
  } catch {
    part("#error").textContent = "The preview has stopped. Start it again, and this page goes on.";
    setTimeout(follow, 4 * POLL_MILLIS, "");
  }
}

void follow("");
