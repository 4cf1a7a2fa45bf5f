// What an author lets a reader do in <raft-lens>, and the reader's ways back and out.

import { join } from "node:path";
import { ELECTED, WRITTEN, button, stateIn, stateOf, test, timeline } from "./support/embedding.js";
import { expect, expectAccessible, raftlens } from "./support/fixtures.js";
import { commandLine, expectScript, group, menu, node, press, sentence } from "./support/page.js";

async function crash(widget, id) {
  await node(widget, id).click();
  await press(menu(widget), "Crash");
}

test("Reset brings back the author's run, its moment and its twin", async ({ embed }) => {
  const widget = await embed(`<raft-lens start="1" twin="pre-vote=on">${WRITTEN}</raft-lens>`);
  const [opening, steps] = [await stateIn(widget), await timeline(widget).getAttribute("max")];
  for (const reset of [() => press(widget, "Reset"), () => widget.evaluate((element) => element.reset())]) {
    await crash(widget, 2);
    await expect(timeline(widget)).not.toHaveAttribute("max", steps);
    await reset();
    await expect(timeline(widget)).toHaveAttribute("max", steps);
    await expect(group(widget, "Its twin, with pre-vote=on")).toBeVisible();
    expect(await stateIn(widget)).toEqual(opening);
  }
});

test("the moment opens in the playground beside the embed, or in the one named", async ({ context, embed, site }) => {
  const widgets = await embed(`<raft-lens start="end">${ELECTED}</raft-lens><raft-lens lesson="followers-cannot-veto" playground="${site.url}"></raft-lens>
    <raft-lens playground="none">${ELECTED}</raft-lens>`);
  const takeAway = async (widget) => (await Promise.all([context.waitForEvent("page"), press(widget, "Open in the playground")]))[0];
  await crash(widgets.first(), 2);
  await expectScript(await takeAway(widgets.first()), ["cluster 3", "campaign 1", "settle", "crash 2"]);
  await stateIn(widgets.nth(1));
  await expect(await takeAway(widgets.nth(1))).toHaveURL(new RegExp(`^${site.url}`));
  await stateIn(widgets.last());
  await expect(button(widgets.last(), "Reset")).toBeVisible();
  await expect(button(widgets.last(), "Open in the playground")).toHaveCount(0);
});

test("controls limits the reader's buttons, keys and typing, but not the page's own script", async ({ page, embed }) => {
  const widget = await embed(`<raft-lens start="end" controls="crash" panels="lanes controls script">${ELECTED}propose 1 x=1</raft-lens>`);
  await node(widget, 2).click();
  await expect(menu(widget).getByRole("button")).toHaveText(["Crash"]);
  await page.keyboard.press("d");
  await expect(button(widget, "Write x=2").or(button(widget, "Edit")).or(commandLine(widget))).toHaveCount(0);
  expect((await stateIn(widget)).messages).toHaveLength(2);
  expect((await widget.evaluate((element) => element.run("drop"))).messages).toEqual([]);
});

test("no future is offered that needs a command which the author left out", async ({ embed }) => {
  const widget = await embed(`<raft-lens start="end" controls="write">${ELECTED}propose 1 x=1</raft-lens>`);
  await press(widget, "Its life");
  await expect(button(widget, "Watch it commit")).toBeVisible();
  await expect(button(widget, "Watch it be overwritten")).toHaveCount(0);
});

for (const [markup, message] of [
  ['<raft-lens controls="write, nuke"></raft-lens>', /no control "nuke".*crash/],
  ['<raft-lens lesson="stale-reads" controls="crash"></raft-lens>', /lesson names its own controls/],
  ['<raft-lens lesson="stale-reads" figure></raft-lens>', /lesson cannot be a figure/],
  ['<raft-lens chapter="2">campaign 1</raft-lens>', /no chapter "2". This run has 0 chapters/],
  ['<raft-lens playground="javascript:alert(1)"></raft-lens>', /not a web address/],
]) {
  test(`${markup} says what is wrong`, async ({ embed }) => {
    await expect((await embed(markup)).getByRole("alert")).toContainText(message);
  });
}

test("a value that is not what it seems plays as before, with a warning", async ({ embed }) => {
  const script = `${ELECTED}propose 1 x=1#2`;
  const widget = await embed(`<raft-lens start="end">${script}</raft-lens>`);
  expect(await stateIn(widget)).toEqual(stateOf(script));
  await expect(widget.getByRole("status")).toContainText(/Line 4.*a comment begins.*"1#2"/);
});

test.describe("a figure", () => {
  for (const [width, twin] of [[700, ""], [700, 'twin="pre-vote=on"'], [375, ""], [375, 'twin="pre-vote=on"']]) {
    test(`at ${width} px ${twin} keeps one size from before it loads to its last step`, async ({ page, embed }) => {
      let release;
      const held = new Promise((resolve) => (release = resolve));
      await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
      const widget = await embed(`<raft-lens figure ${twin} style="width: ${width}px">${ELECTED}# A caption.\nisolate 1\npropose 1 x=1\ncampaign 2\nsettle\nheal\nrun 9</raft-lens>`);
      const box = await widget.boundingBox();
      if (width === 700) expect(box.height).toBeLessThanOrEqual(400);
      release();
      await stateIn(widget);
      await expect(widget.locator("button:visible")).toHaveText([...(twin ? ["This run", "Its twin"] : []), "Back", "Play", "Step"]);
      for (let step = 0; step < 20; step++) {
        await widget.evaluate((element, step) => element.seek(step), step);
        expect(await widget.boundingBox()).toEqual(box);
        const spill = () => widget.locator(".lens, .of-lanes, .narration").evaluateAll((parts) => Math.max(...parts.map((part) => part.scrollHeight - part.clientHeight)));
        await expect.poll(spill, `step ${step}`).toBeLessThanOrEqual(0);
      }
      await expectAccessible(page);
    });
  }

  test("can open at a chapter, and steps no further than its end", async ({ embed }) => {
    const script = `# First\n${ELECTED}# Second\npropose 1 x=1\ndeliver`;
    const widget = await embed(`<raft-lens figure chapter="2">${script}</raft-lens>`);
    await expect(sentence(widget)).toContainText(/Second.*n1 appends x=1/);
    await press(widget, "Step");
    await expect(button(widget, "Step")).toBeDisabled();
    await button(widget, "Step").click({ force: true });
    expect(await stateIn(widget)).toEqual(stateOf(script));
    await press(widget, "Back");
    await expect(sentence(widget)).toContainText("n1 appends x=1");
  });

  test("opens on its end, replays, and cannot be changed", async ({ page, embed }) => {
    await page.clock.install();
    const script = `${ELECTED}propose 1 x=1\nsettle`;
    const widget = await embed(`<raft-lens figure>${script}</raft-lens>`);
    expect(await stateIn(widget)).toEqual(stateOf(script));
    await press(widget, "Play");
    await expect(sentence(widget)).not.toContainText("x=1");
    await page.clock.runFor(60_000);
    await expect(button(widget, "Play")).toBeVisible();
    for (const key of ["t", "ArrowRight", "d"]) await page.keyboard.press(key);
    await widget.locator(".viewport").getByText("n1", { exact: true }).click({ force: true });
    await expect(menu(widget)).toHaveCount(0);
    expect(await stateIn(widget)).toEqual(stateOf(script));
  });
});

test("a compiled lesson whose goal quotes old wording says so, and its task can be done", async ({ embed }) => {
  const compiled = raftlens(["compile", join(import.meta.dirname, "fixtures/own-lesson.md"), "-o", "-"]);
  const old = compiled.replace("expect n3 holds x=1", "expect n3 holds x=1 and said 'words of an earlier release'");
  const widget = await embed('<raft-lens src="old.json" start="3"></raft-lens>', { files: { "old.json": old } });
  await expect(widget).toContainText("raftlens now words differently");
  await widget.evaluate((element) => element.run("restart 3\nrun 10"));
  await expect(widget).toContainText("n1 sent it again.");
});
