// The page under a browser's translation, which replaces each text node with <font> elements.
import { test } from "./support/embedding.js";
import { expect } from "./support/fixtures.js";
import { node, openPlayground, openTab, press, sentence, step, type } from "./support/page.js";

/** Upper case stands for the other language. Buttons keep their words, by which the tests find them. */
const translate = (root) =>
  root.evaluate((element) => {
    const walker = document.createTreeWalker(element.shadowRoot ?? element, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((it) => it.data.trim() && !it.parentElement.closest("font, [translate=no], script, style, textarea"))) {
      const font = document.createElement("font");
      font.append(Object.assign(document.createElement("font"), { textContent: text.parentElement.closest("button") ? text.data : text.data.toUpperCase() }));
      text.replaceWith(font);
    }
  });

const wordsOf = async (part) => (await part.textContent()).toLowerCase();

test("a translated page says what an untranslated one says, after each change", async ({ page, browser, site }) => {
  const plain = await browser.newPage();
  const changes = [
    (it) => openPlayground(it, site), (it) => openTab(it, "Clients"), (it) => press(it, "Write x=1"), step, step, step,
    (it) => type(it, "crash 1; run 30"), (it) => openTab(it, "Story"), step, (it) => press(it, "Undo"), (it) => openTab(it, "Safety"),
  ];
  for (const change of changes) {
    for (const each of [plain, page]) await change(each);
    await expect.poll(async () => (await wordsOf(page.locator(".lens"))).replace(await wordsOf(plain.locator(".lens")), "")).toBe("");
    await translate(page.locator("#app"));
  }
  await plain.close();
});

test("names and code are not translated", async ({ page, site }) => {
  await openPlayground(page, site);
  await type(page, "propose 1 x=1");
  await expect(node(page, 1)).toBeVisible();
  await translate(page.locator("#app"));
  await expect(sentence(page)).toContainText(/n1 [A-Z ]+x=1/);
  await expect(page.locator(".lines")).toContainText("propose 1 x=1");
});

test("a widget's sentence changes under translation too", async ({ embed }) => {
  const widget = await embed("<raft-lens start='end'>campaign 1\nsettle</raft-lens>");
  await expect(sentence(widget)).toBeVisible();
  await translate(widget);
  await widget.evaluate((element) => element.run("crash 2"));
  await expect(sentence(widget)).toContainText("n2 crashes");
  await expect(sentence(widget).locator("font")).toHaveCount(0);
});
