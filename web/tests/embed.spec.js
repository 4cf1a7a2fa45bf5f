// What <raft-lens> shows, and its attributes, methods and events.

import { mkdirSync, writeFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ELECTED, WRITTEN, button, expectTheme, fragmentOf, stateIn, stateOf, test, timeline } from "./support/embedding.js";
import { DIST, ROOT, expect, expectAccessible, raftlens } from "./support/fixtures.js";
import { group, inspect, inspector, node, sentence, stage } from "./support/page.js";

const LONG = `${ELECTED}${"propose 1 x=1\nrun 10\n".repeat(1000)}`;
const failureOf = (widget) => widget.evaluate((element) => element.ready.then(() => "none", (error) => error.message));

test("embed.js is at most 5 KB gzipped", () => {
  expect(gzipSync(readFileSync(join(DIST, "embed.js"))).length).toBeLessThanOrEqual(5000);
});

test("state() equals the program's JSON for every scenario", async ({ embed }) => {
  const folder = join(ROOT, "core/scenarios");
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".raft"));
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
  const widget = await embed('<raft-lens start="end"></raft-lens>', { files });
  const sizes = [];
  for (const name of names) {
    await widget.evaluate((element, src) => element.setAttribute("src", src), name);
    const state = await stateIn(widget);
    expect(state, name).toEqual(stateOf(files[name]));
    sizes.push(state.nodes.length);
  }
  expect(sizes).toEqual(expect.arrayContaining([3, 5, 7]));
});

test("a built-in lesson opens at the step named, and can be followed", async ({ page, embed }) => {
  const widgets = await embed('<raft-lens lesson="followers-cannot-veto"></raft-lens><raft-lens lesson="followers-cannot-veto" start="2"></raft-lens>');
  await expect(widgets.first()).toContainText("A write that nobody likes");
  await expectAccessible(page);
  await button(widgets.first(), "Next step").click();
  await expect(widgets.first()).toContainText("Make them say no");
  await stateIn(widgets.last());
  await expect(widgets.last()).toContainText("Make them say no");
});

test("src opens an author's compiled lesson", async ({ embed }, { outputDir }) => {
  const compiled = raftlens(["compile", join(import.meta.dirname, "fixtures/own-lesson.md"), "--output", outputDir]).trim();
  const widget = await embed('<raft-lens src="own.json"></raft-lens>', { files: { "own.json": readFileSync(compiled) } });
  await expect(widget).toContainText("Our cluster has three nodes");
  expect(await stateIn(widget)).toEqual(stateOf(ELECTED));
});

test("twin shows a scenario beside its twin, and a bad one says why", async ({ embed }) => {
  const widgets = await embed(`<raft-lens start="end" twin="pre-vote=on">${WRITTEN}</raft-lens><raft-lens twin="mend it">${WRITTEN}</raft-lens>`);
  await expect(group(widgets.first(), "Its twin, with pre-vote=on").getByRole("img", { name: /n1, leader/ })).toBeVisible();
  expect(await stateIn(widgets.first())).toEqual(stateOf(WRITTEN));
  await widgets.last().scrollIntoViewIfNeeded();
  await expect(widgets.last().getByRole("alert")).toContainText("There is no such twin");
});

test("a lesson's step can have a twin", async ({ embed }, { outputDir }) => {
  const source = join(outputDir, "twins.md");
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(source, readFileSync(join(import.meta.dirname, "fixtures/own-lesson.md"), "utf8").replace("```raft", "```twin\npre-vote=on\n```\n\n```raft"));
  const compiled = raftlens(["compile", source, "--output", outputDir]).trim();
  const widget = await embed('<raft-lens src="twins.json"></raft-lens>', { files: { "twins.json": readFileSync(compiled) } });
  await expect(group(widget, "Its twin, with pre-vote=on")).toBeVisible();
  await button(widget, "Next step").click();
  await expect(group(widget, "Its twin, with pre-vote=on")).toBeHidden();
});

test("start chooses the opening moment of a scenario or a link", async ({ embed }) => {
  const link = `https://example.org/raftlens/${fragmentOf(WRITTEN)}`;
  const widgets = await embed(`<raft-lens>${WRITTEN}</raft-lens><raft-lens start="1">${WRITTEN}</raft-lens>
    <raft-lens start="end">${WRITTEN}</raft-lens><raft-lens link="${link}"></raft-lens><raft-lens link="${link}" start="1"></raft-lens>`);
  const campaigning = "cluster 3\ncampaign 1";
  for (const [nth, script] of ["cluster 3", campaigning, WRITTEN, WRITTEN, campaigning].entries()) {
    expect(await stateIn(widgets.nth(nth)), `widget ${nth}`).toEqual(stateOf(script));
  }
});

test("with no panels, a scenario and a lesson show the lanes", async ({ embed }) => {
  const widgets = await embed(`<raft-lens start="end">${WRITTEN}</raft-lens><raft-lens lesson="followers-cannot-veto"></raft-lens>`);
  // The lesson starts from empty logs, so its first leader has term 1.
  for (const [widget, term] of [[widgets.nth(0), 2], [widgets.nth(1), 1]]) {
    await widget.scrollIntoViewIfNeeded();
    await expect(stage(widget).locator("svg.lanes")).toBeVisible();
    await expect(sentence(widget)).toBeVisible();
    await expect(button(widget, "Play")).toBeVisible();
    for (const name of ["Ring", "Logs", "Inspector"]) await expect(group(widget, name)).toHaveCount(0);
    await inspect(widget, node(widget, 1));
    await expect(inspector(widget)).toContainText(`leader, term ${term}`);
  }
});

test('panels="cluster logs" shows the ring and the grid', async ({ embed }) => {
  const widget = await embed(`<raft-lens panels="cluster logs" start="end">${WRITTEN}</raft-lens>`);
  await expect(group(widget, "Ring").getByRole("button", { name: /^n\d/ })).toHaveCount(3);
  await expect(group(widget, "Logs").getByText("x=1", { exact: true })).toHaveText(["x=1", "x=1", "x=1"]);
  await expect(widget.locator("svg.lanes")).toHaveCount(0);
  await expect(button(widget, "Play")).toHaveCount(0);
});

test("panels chooses what is shown", async ({ embed }) => {
  const widget = await embed(`<raft-lens panels="logs" start="end">${WRITTEN}</raft-lens>`);
  await expect(widget.getByLabel("Logs", { exact: true })).toBeVisible();
  await expect(group(widget, "Ring").or(widget.locator("svg.lanes"))).toHaveCount(0);
  await expect(button(widget, "Play")).toHaveCount(0);

  await widget.evaluate((element) => element.setAttribute("panels", "sequence, controls, script"));
  await expect(widget.getByLabel("Sequence diagram")).toBeVisible();
  await expect(widget.getByLabel("Script", { exact: true })).toBeVisible();
  await expect(button(widget, "Play")).toBeVisible();
  await expect(widget.getByLabel("Logs", { exact: true })).toHaveCount(0);
});

test("theme overrides the host's, and changing it keeps the run", async ({ embed }) => {
  const widget = await embed(`<raft-lens theme="dark">${WRITTEN}</raft-lens>`);
  await expectTheme(widget, "dark");
  await button(widget, "Step").click();
  await widget.evaluate((element) => element.removeAttribute("theme"));
  await expectTheme(widget, "light");
  await expect(timeline(widget)).toHaveValue("1");
});

test("autoplay plays to the end, with the comments as captions", async ({ page, embed }) => {
  await page.clock.install();
  const script = "cluster 3\n# First an election.\ncampaign 1\nsettle\n# Then a write.\npropose 1 x=1\nsettle";
  const widget = await embed(`<raft-lens autoplay>${script}</raft-lens>`);
  await expect(widget).toContainText("First an election.");
  await expect(button(widget, "Pause")).toBeVisible();
  await page.clock.runFor(30_000);
  await expect(widget).toContainText("Then a write.");
  await expect(button(widget, "Play")).toBeVisible();
  expect(await stateIn(widget)).toEqual(stateOf(script));
});

test("autoplay gives way to reduced motion", async ({ page, embed }) => {
  await page.clock.install();
  await page.emulateMedia({ reducedMotion: "reduce" });
  const widget = await embed(`<raft-lens autoplay>${WRITTEN}</raft-lens>`);
  await expect(button(widget, "Play")).toBeVisible();
  await page.clock.runFor(5000);
  await expect(timeline(widget)).toHaveValue("0");
});

test("run() goes on from the moment shown, and bad input changes nothing", async ({ embed }) => {
  const widget = await embed(`<raft-lens start="end">${ELECTED}</raft-lens>`);
  const run = (text) => widget.evaluate((element, text) => element.run(text), text);
  expect(await run("propose 1 x=1\nrun 20")).toEqual(stateOf(WRITTEN));
  await expect(run("crash 2\nexplode 1")).rejects.toThrow(/Line 2.*explode/);
  expect(await stateIn(widget)).toEqual(stateOf(WRITTEN));
  expect(await run("crash 3")).toEqual(stateOf(`${WRITTEN}crash 3`));
});

test("ready and run() wait for the whole of a long script", async ({ embed }) => {
  const widget = await embed(`<raft-lens start="end" panels="sentence">${LONG}</raft-lens>`);
  expect((await stateIn(widget)).tick).toBe(10_000);
  expect(await widget.evaluate(async (element) => (await element.run("run 20000")).tick)).toBe(30_000);
});

test("play, pause and seek move the run, and events report it", async ({ page, embed }) => {
  await page.addInitScript(() => {
    window.heard = [];
    for (const name of ["ready", "change", "error"]) {
      document.addEventListener(`raftlens-${name}`, ({ detail }) => window.heard.push({ name, ...detail }));
    }
  });
  const lastHeard = () => page.evaluate(() => window.heard.at(-1));
  const widget = await embed(`<raft-lens>${WRITTEN}</raft-lens>`);
  await expect(timeline(widget)).toBeVisible();
  const steps = Number(await timeline(widget).getAttribute("max"));
  expect(await page.evaluate(() => window.heard)).toEqual([{ name: "ready", step: 0, steps, playing: false, lessonStep: 0 }]);

  for (const [target, step] of [["end", steps], [2, 2], [10_000, steps], ["start", 0]]) {
    await widget.evaluate((element, target) => element.seek(target), target);
    await expect.poll(lastHeard).toMatchObject({ name: "change", step });
  }
  await widget.evaluate((element) => element.play());
  await expect.poll(lastHeard).toMatchObject({ name: "change", playing: true });
  await widget.evaluate((element) => element.pause());
  await expect.poll(lastHeard).toMatchObject({ name: "change", playing: false });

  await expect(widget.evaluate((element) => element.seek(-1))).rejects.toThrow("is not a step");
  await expect(widget.evaluate((element) => element.run("explode"))).rejects.toThrow();
  expect(await page.evaluate(() => window.heard)).toContainEqual({ name: "error", message: expect.stringContaining("explode") });
});

test("a seek at the moment of being ready reaches every panel", async ({ page, embed }) => {
  await page.setViewportSize({ width: 700, height: 1500 });
  await page.addInitScript(() => document.addEventListener("raftlens-ready", ({ target }) => target.ready.then(() => target.seek("end"))));
  const widgets = await embed(`<raft-lens>${WRITTEN}</raft-lens><raft-lens lesson="followers-cannot-veto" start="4"></raft-lens>`);
  for (const widget of await widgets.all()) {
    await expect(timeline(widget)).toHaveAttribute("aria-valuetext", /tick (20|37)/);
    await expect(button(widget, "Play")).toBeVisible();
    await expect(sentence(widget)).not.toContainText("Nothing has happened yet");
  }
});

test("state() before ready says what to wait for", async ({ page, embed }) => {
  await embed("");
  await expect(page.evaluate(() => document.createElement("raft-lens").state())).rejects.toThrow("await its `ready`");
});

test("new text replaces the run", async ({ embed }) => {
  const widget = await embed(`<raft-lens start="end">${WRITTEN}</raft-lens>`);
  await stateIn(widget);
  await widget.evaluate((element) => (element.textContent = "cluster 5"));
  await expect(widget.locator('[data-subject="n5"]').first()).toBeVisible();
  const nodes = await widget.evaluate(async (element) => {
    element.textContent = "cluster 7";
    await element.ready;
    return element.state().nodes.length;
  });
  expect(nodes).toBe(7);
});

for (const [what, markup, message] of [
  ["script", "<raft-lens>\ncluster 3\ncampain 1</raft-lens>", /Line 2.*campain/],
  ["claim", "<raft-lens>expect tick = 5</raft-lens>", /Line 1/],
  ["panel", '<raft-lens panels="graph"></raft-lens>', /no panel "graph"/],
  ["start", '<raft-lens start="middle"></raft-lens>', /"middle" is not a step/],
  ["link", '<raft-lens link="#/run/1.eJw"></raft-lens>', /cut short/],
  ["lesson file", '<raft-lens src="bad.json"></raft-lens>', /lesson cannot be opened/],
  ["file size", '<raft-lens src="huge.raft"></raft-lens>', /1 MiB/],
]) {
  test(`a bad ${what} fails in that widget alone`, async ({ embed }) => {
    const files = { "bad.json": '{"steps": 1}', "huge.raft": "tick\n".repeat(500_000) };
    const widgets = await embed(`${markup}<raft-lens start="end">${WRITTEN}</raft-lens>`, { files });
    await expect(widgets.first().getByRole("alert")).toContainText(message);
    expect(await failureOf(widgets.first())).toMatch(message);
    expect(await stateIn(widgets.last())).toEqual(stateOf(WRITTEN));
    await expect(widgets.last().getByRole("alert")).toHaveCount(0);
  });
}

test("a missing lesson is named, and a corrected attribute recovers", async ({ embed, complaints }) => {
  const widget = await embed('<raft-lens lesson="no-such"></raft-lens>');
  await expect(widget.getByRole("alert")).toContainText(/no-such.*404/);
  await widget.evaluate((element) => element.setAttribute("lesson", "followers-cannot-veto"));
  await expect(widget).toContainText("A write that nobody likes");
  // The browser itself logs every failed request.
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});

test("the iframe page shows a lesson or a link, in a host that allows no scripts", async ({ page, embed, site }) => {
  const frames = [`?lesson=followers-cannot-veto&theme=dark`, `?panels=logs${fragmentOf(WRITTEN)}`];
  const body = frames.map((rest) => `<iframe title="Raft" width="600" height="600" src="${site.url}frame.html${rest}"></iframe>`).join("");
  await embed("", { files: { "index.html": `<!doctype html><title>Host</title>${body}` }, headers: { "content-security-policy": "script-src 'none'" } });
  const [lesson, link] = [0, 1].map((nth) => page.locator("iframe").nth(nth).contentFrame().locator("raft-lens"));
  await expect(lesson).toContainText("A write that nobody likes");
  await expectTheme(lesson, "dark");
  expect(await stateIn(link)).toEqual(stateOf(WRITTEN));
  await expect(button(link, "Play")).toHaveCount(0);
});
