// How <raft-lens> treats the page that hosts it.

import { ELECTED, WRITTEN, button, expectTheme, stateIn, stateOf, test, timeline } from "./support/embedding.js";
import { DIST, expect, expectAccessible } from "./support/fixtures.js";
import { commandLine, inspect, node, openTab, pick } from "./support/page.js";

const WIDGET = `<raft-lens>${WRITTEN}</raft-lens>`;
const LESSON = '<raft-lens lesson="followers-cannot-veto"></raft-lens>';
const GAP = '<div style="height: 4000px"></div>';

function requestsOf(page) {
  const names = [];
  page.on("request", (request) => names.push(new URL(request.url()).pathname.split("/").at(-1)));
  return names;
}

const WASM_FILES = ["raftlens-web_bg.wasm", expect.stringMatching(/^raftlens-rest-/)];

/** Intersection observers have reported by the second frame. */
const twoFrames = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

test("ten widgets fetch the wasm once, and share nothing else @optimised", async ({ page, embed }) => {
  const requests = requestsOf(page);
  const scripts = Array.from({ length: 10 }, (_, nth) => `${ELECTED}propose 1 x=${nth}\nrun 5`);
  const widgets = await embed(scripts.map((script) => `<raft-lens start="end">${script}</raft-lens>`).join(""));
  for (const widget of await widgets.all()) {
    await widget.scrollIntoViewIfNeeded();
    await expect(button(widget, "Play")).toBeVisible();
  }
  await timeline(widgets.first()).press("Home");
  for (const [nth, script] of scripts.entries()) {
    expect(await stateIn(widgets.nth(nth))).toEqual(stateOf(nth ? script : "cluster 3"));
  }
  expect(requests.filter((name) => name.endsWith(".wasm"))).toEqual(WASM_FILES);
});

test("only embed.js loads until a widget nears the viewport", async ({ page, embed }) => {
  const requests = requestsOf(page);
  const widget = await embed(GAP + WIDGET);
  await twoFrames(page);
  expect(requests.filter((name) => name && name !== "favicon.ico")).toEqual(["embed.js"]);
  await widget.evaluate((element) => scrollTo(0, element.offsetTop - innerHeight - 100));
  await expect(button(widget, "Play")).toBeAttached();
  await expect(widget).not.toBeInViewport();
});

test("it pauses off screen, and goes on when seen again", async ({ page, embed }) => {
  await page.clock.install();
  const widget = await embed(`<raft-lens autoplay>${ELECTED}run 500</raft-lens>${GAP}`);
  await expect(button(widget, "Pause")).toBeVisible();
  await page.evaluate(() => scrollTo(0, 3000));
  await expect(button(widget, "Play")).toBeAttached();
  const step = await timeline(widget).inputValue();
  await widget.evaluate((element) => element.play());
  await page.clock.runFor(10_000);
  await expect(timeline(widget)).toHaveValue(step);
  await page.evaluate(() => scrollTo(0, 0));
  await expect(button(widget, "Pause")).toBeVisible();
  await expect(timeline(widget)).not.toHaveValue(step);
});

for (const width of [375, 600, 750]) {
  test(`it fits a column of ${width} px, and sizes itself`, async ({ page, embed }) => {
    await page.setViewportSize({ width, height: 720 });
    const widgets = await embed(`<raft-lens start="end">${WRITTEN}</raft-lens>${LESSON}<raft-lens panels="logs">${WRITTEN}</raft-lens>`);
    const heights = [];
    for (const widget of await widgets.all()) {
      await stateIn(widget);
      const lens = widget.locator(".lens");
      await expect.poll(() => lens.evaluate((lens) => [lens.scrollWidth - lens.clientWidth, lens.scrollHeight - lens.clientHeight])).toEqual([0, 0]);
      heights.push((await widget.boundingBox()).height);
    }
    expect(heights[2]).toBeLessThan(heights[0] / 2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test("styles leak in neither direction", async ({ page, embed }) => {
  const widget = await embed(`<p class="muted raftlens">Text</p><button>Host</button>${GAP}${WIDGET}`);
  const stylesOf = (elements) =>
    elements.evaluateAll((all) => all.map((element) => {
      const { font, color, backgroundColor, border, letterSpacing, textTransform, textAlign, whiteSpace } = getComputedStyle(element);
      return [font, color, backgroundColor, border, letterSpacing, textTransform, textAlign, whiteSpace].join();
    }));
  const [outside, inside] = [page.locator("body, main > p, main > button"), widget.locator(".lens, button, p, text")];
  const hostBefore = await stylesOf(outside);
  await stateIn(widget);
  await expect(button(widget, "Play")).toBeAttached();
  expect(await stylesOf(outside)).toEqual(hostBefore);

  const widgetBefore = await stylesOf(inside);
  const content = "* { font: italic 30px/3 cursive !important; color: maroon; letter-spacing: 4px; text-transform: uppercase; text-align: right; white-space: pre; --ink: red; --paper: red; border: 3px dotted }";
  await page.addStyleTag({ content });
  expect(await stylesOf(inside)).toEqual(widgetBefore);
});

test("custom properties restyle it", async ({ embed }) => {
  const widget = await embed(`<style>main { --raftlens-background: rgb(250, 240, 230); --raftlens-font-size: 17px; --raftlens-radius: 0 }</style>${WIDGET}`);
  await expect(widget.locator(".lens")).toHaveCSS("background-color", "rgb(250, 240, 230)");
  await expect(widget.locator(".lens")).toHaveCSS("font-size", "17px");
  await expect(widget.locator(".lens")).toHaveCSS("border-radius", "0px");
});

test("it follows the host's switch and the system's, and axe finds nothing", async ({ page, embed }) => {
  const style = "<style>.night { color: oklch(0.95 0 0); background: #111 } .auto { color-scheme: light dark }</style>";
  const widget = await embed(`${style}<raft-lens start="end">${WRITTEN}</raft-lens>`);
  const setClass = (name) => page.evaluate((name) => (document.documentElement.className = name), name);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectTheme(widget, "light");
  await expectAccessible(page);
  await setClass("night");
  await expectTheme(widget, "dark");
  await expectAccessible(page);
  await setClass("auto");
  await page.emulateMedia({ colorScheme: "light" });
  await expectTheme(widget, "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expectTheme(widget, "dark");
});

test("it takes keys only while focused, and then the host's shortcuts get none", async ({ page, embed }) => {
  const widgets = await embed(`<raft-lens panels="cluster controls script">${WRITTEN}</raft-lens>${WIDGET}`);
  const [first, second] = [widgets.first(), widgets.last()];
  await Promise.all([stateIn(first), stateIn(second)]);
  await page.evaluate(() => {
    window.keys = [];
    document.addEventListener("keydown", (event) => window.keys.push(event.key));
  });
  const hostKeys = () => page.evaluate(() => window.keys.splice(0));
  await page.keyboard.press("ArrowRight");
  expect(await hostKeys()).toEqual(["ArrowRight"]);
  await expect(timeline(first)).toHaveValue("0");

  await button(first, "Step").focus();
  // With no message in flight, the widget has no use for N, which turns the page in MkDocs.
  await page.keyboard.press("n");
  await page.keyboard.press("ArrowRight");
  await expect(timeline(first)).toHaveValue("1");
  await commandLine(first).pressSequentially("settle");
  expect(await hostKeys()).toEqual([]);
  await expect(timeline(second)).toHaveValue("0");
});

test("it leaves the host's address, history, storage, focus and scroll alone", async ({ page, context, embed }) => {
  const widgets = await embed(LESSON + WIDGET);
  const address = page.url();
  const entries = await page.evaluate(() => history.length);
  await Promise.all([stateIn(widgets.first()), stateIn(widgets.last())]);
  await twoFrames(page);
  expect(await page.evaluate(() => [scrollY, document.activeElement.localName])).toEqual([0, "body"]);

  await button(widgets.first(), "leader").click();
  await button(widgets.first(), "Next step").click();
  await expect(widgets.first()).toContainText("Make them say no");
  await pick(widgets.last(), "Messages", "Tick");
  expect(page.url()).toBe(address);
  expect(await page.evaluate(() => [history.length, sessionStorage.length])).toEqual([entries, 0]);
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
});

test("removed while playing, it stops its timers and can be collected", async ({ page, embed }) => {
  await page.addInitScript(() => {
    const { setInterval, clearInterval } = window;
    window.timers = new Set();
    window.setInterval = (...all) => [...window.timers.add(setInterval(...all))].at(-1);
    window.clearInterval = (id) => (window.timers.delete(id), clearInterval(id));
  });
  await embed(`<raft-lens autoplay>${ELECTED}run 500</raft-lens>`);
  const timers = () => page.evaluate(() => window.timers.size);
  await expect.poll(timers).toBe(1);
  await page.evaluate(() => {
    window.removed = new WeakRef(document.querySelector("raft-lens"));
    window.removed.deref().remove();
  });
  await expect.poll(timers).toBe(0);
  await expect.poll(() => page.requestGC().then(() => page.evaluate(() => !window.removed.deref()))).toBe(true);
});

test("removed in the middle of run(), it rejects and does not hang", async ({ embed }) => {
  const widget = await embed(WIDGET);
  const outcome = widget.evaluate(async (element) => {
    await element.ready;
    const running = element.run(`${"campaign 1\nrun 10\n".repeat(5000)}`);
    setTimeout(() => element.remove());
    return running;
  });
  await expect(outcome).rejects.toThrow("removed");
});

test("it keeps its run when moved, and starts afresh after client-side navigation @optimised", async ({ page, embed }) => {
  const requests = requestsOf(page);
  const widget = await embed(WIDGET);
  await button(widget, "Step").click();
  await widget.evaluate((element) => element.parentElement.prepend(element));
  await expect(timeline(widget)).toHaveValue("1");

  const kept = await widget.elementHandle();
  await page.locator("main").evaluate((main, html) => (main.innerHTML = html), LESSON);
  await expect(widget).toContainText("A write that nobody likes");
  await page.locator("main").evaluate((main, kept) => main.replaceChildren(kept), kept);
  await expect(timeline(widget)).toHaveValue("0");
  expect(requests.filter((name) => name.endsWith(".wasm"))).toEqual(WASM_FILES);
});

test("it works under a strict content security policy", async ({ page, embed }) => {
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  });
  const headers = { "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  const everything = "lanes cluster sequence story logs sentence controls inspector script";
  const widgets = await embed(`<raft-lens panels="${everything}">${WRITTEN}</raft-lens>${LESSON}`, { headers });
  const widget = widgets.first();
  for (let step = 0; step < 8; step++) await button(widget, "Step").click();
  await inspect(widget, node(widget, 1));
  for (const view of ["Ring", "Sequence", "Story"]) await openTab(widget, view);
  await expect(commandLine(widget)).toBeVisible();
  await expect(timeline(widget)).toHaveValue("8");
  await expectTheme(widget, "light");
  await widgets.last().scrollIntoViewIfNeeded();
  await button(widgets.last(), "Next step").click();
  await expect(widgets.last()).toContainText("Make them say no");
  expect(await page.evaluate(() => window.violations)).toEqual([]);
});

test("it works from another origin", async ({ embed, startServer }) => {
  const other = await startServer({ "/cdn/": DIST }, { headers: { "access-control-allow-origin": "*" } });
  const widgets = await embed(`${LESSON}<raft-lens src="own.raft" start="end"></raft-lens>`, {
    script: `${other.origin}/cdn/embed.js`,
    files: { "own.raft": WRITTEN },
  });
  await expect(widgets.first()).toContainText("A write that nobody likes");
  await expectTheme(widgets.first(), "light");
  expect(await stateIn(widgets.last())).toEqual(stateOf(WRITTEN));
});
