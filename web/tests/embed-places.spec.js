// <raft-lens> in pages that are laid out, themed, navigated and printed in ways of their own.

import { WRITTEN, button, expectTheme, stateIn, stateOf, test } from "./support/embedding.js";
import { expect } from "./support/fixtures.js";
import { PHONE, course, expectNoSidewaysScroll, expectStep, group, lesson, lessonStep, menu, node, press } from "./support/page.js";

const WIDGET = `<raft-lens start="end">${WRITTEN}</raft-lens>`;
const GAP = '<div style="height: 4000px"></div>';

for (const width of [375, 900]) {
  test(`it has a useful width wherever a box shrinks to fit, at ${width} px`, async ({ page, embed }) => {
    await page.setViewportSize({ width, height: 4000 });
    const styles = ["display: flex; flex-direction: column; align-items: center", "display: flex", "display: grid; place-items: center", "display: inline-block", "display: table", "float: left"];
    const widgets = await embed(styles.map((style) => `<div style="${style}">${WIDGET}</div>`).join(""));
    for (const [nth, style] of styles.entries()) {
      await stateIn(widgets.nth(nth));
      expect((await widgets.nth(nth).locator(".lens").boundingBox()).width, style).toBeGreaterThanOrEqual(Math.min(width - 16, 700));
    }
    await expectNoSidewaysScroll(page);
  });
}

test("a right-to-left page changes nothing in it", async ({ page, embed }) => {
  await page.setViewportSize({ width: 900, height: 1500 });
  const widgets = await embed(`${WIDGET}<div dir="rtl" lang="he">${WIDGET}</div>`);
  const placesIn = async (widget) => {
    await node(widget, 2).click();
    await expect(menu(widget)).toBeVisible();
    return widget.locator("button:visible, text:visible").evaluateAll((parts) => parts.map((part) => Math.round(part.getBoundingClientRect().left)));
  };
  expect(await placesIn(widgets.last())).toEqual(await placesIn(widgets.first()));
});

test("it follows the text's colour, whatever changes that", async ({ page, embed }) => {
  const widget = await embed(`<style>.night, :checked + div { color: #eee; background: #111 }</style><input type="checkbox" aria-label="Dark"><div>${WIDGET}</div>`);
  const switches = [
    () => page.locator("main > div").evaluate((wrapper) => wrapper.classList.toggle("night")),
    () => page.getByLabel("Dark").click(),
    () => page.evaluate(() => (document.styleSheets[0].cssRules.length > 1 ? document.styleSheets[0].deleteRule(0) : document.styleSheets[0].insertRule("main { color: white }"))),
  ];
  for (const toggle of switches) {
    for (const theme of ["dark", "light"]) {
      await toggle();
      await expectTheme(widget, theme);
    }
  }
});

test("a relative src is resolved when it is set, as an image's is", async ({ page, embed }) => {
  const widget = await embed(`${GAP}<raft-lens src="own.raft" start="end"></raft-lens>`, { files: { "own.raft": WRITTEN, "other/own.raft": "cluster 5" } });
  await page.evaluate(() => history.pushState(null, "", "other/"));
  expect(await stateIn(widget)).toEqual(stateOf(WRITTEN));
  await widget.evaluate((element) => element.setAttribute("src", "own.raft"));
  expect(await stateIn(widget)).toEqual(stateOf("cluster 5"));
});

test.describe("on paper", () => {
  test("widgets that were never scrolled to are drawn, dark on light", async ({ page, embed }) => {
    const body = `<style>body { color: white; background: black }</style>${WIDGET}${GAP}${WIDGET}<raft-lens lesson="followers-cannot-veto"></raft-lens>`;
    const widgets = await embed(body);
    await expect(widgets.locator("svg.lanes")).toHaveCount(3);
    await page.emulateMedia({ media: "print" });
    await expectTheme(widgets.first(), "light");
    await expect(button(widgets.first(), "Play")).toBeHidden();
  });

  test("one that could not load in time shows its script", async ({ page, embed }) => {
    const widget = await embed(GAP + WIDGET);
    await page.route("**/*.wasm", () => {});
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    await expect(widget.locator("pre")).toBeVisible();
    await expect(widget.locator("pre")).toContainText("propose 1 x=1");
  });
});

for (const viewport of [PHONE, { width: 720, height: 720 }]) {
  test(`no answer to any prediction is cut off at ${viewport.width} px`, async ({ page, embed }) => {
    test.setTimeout(300_000);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ reducedMotion: "reduce" });
    const widget = await embed("<raft-lens></raft-lens>");
    const hidden = [];
    for (const { lesson: id } of course().lessons) {
      for (const [nth, { answers }] of lesson(id).steps.entries()) {
        if (answers.length === 0) continue;
        await widget.evaluate((element, [id, step]) => (element.setAttribute("lesson", id), element.setAttribute("start", step), element.ready), [id, nth + 1]);
        await expectStep(widget, nth + 1);
        const [body, last] = [await lessonStep(widget).boundingBox(), await widget.locator(".answer").last().boundingBox()];
        if (last.y + last.height > body.y + body.height) hidden.push(`${id} ${nth + 1}`);
      }
    }
    expect(hidden).toEqual([]);
  });
}

test("on a phone, Done comes into view when the reader has played to it", async ({ page, embed }) => {
  await page.setViewportSize({ width: 375, height: 500 });
  const widget = await embed('<raft-lens lesson="followers-cannot-veto" start="5"></raft-lens>');
  await node(widget, 2).click();
  await press(menu(widget), "Accept appends");
  await press(widget, "Play");
  await expect(lessonStep(widget).getByText("Done.")).toBeInViewport({ timeout: 30_000 });
});

test("a lesson's tabs come forward, even those that the panels leave out", async ({ embed }) => {
  const own = lesson("followers-cannot-veto");
  [own.steps[0].tabs, own.steps[1].tabs, own.steps[2].tabs] = [["sequence"], ["cluster", "network"], []];
  const files = { "own.json": JSON.stringify(own) };
  const widgets = await embed('<raft-lens src="own.json"></raft-lens><raft-lens src="own.json" panels="lanes controls"></raft-lens>', { files });
  for (const widget of await widgets.all()) {
    await widget.scrollIntoViewIfNeeded();
    await expect(widget.getByLabel("Sequence diagram")).toBeVisible();
    await press(widget, "Next step");
    await expect(group(widget, "Ring")).toBeVisible();
    await expect(group(widget, "Inspector")).toBeVisible();
    await press(widget, "Next step");
    await expect(widget.locator("svg.lanes")).toBeVisible();
    await expect(group(widget, "Inspector")).toBeHidden();
  }
});
