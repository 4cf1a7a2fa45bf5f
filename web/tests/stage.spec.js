// The lanes, by real clicks on the things themselves.
import { expect, test } from "./support/fixtures.js";
import {
  PHONE, button, cells, commandLine, dialog, editor, expectScript, group, inFlight, inspect, inspector, menu, node, OPENING, openDialog,
  openLink, openPlayground, openScript, openTab, overflow, pick, playUntil, press, sentence, stage, step, timeline, transport, type,
} from "./support/page.js";

/** A part of the drawing, as it is once the step's motion is over. */
const drawn = (page, selector) => stage(page).locator(`${selector}:not(.was *, .arriving *, .bouncing *, .applying *, .former *)`);
const stores = (page) => drawn(page, ".store text");

async function act(page, part, name) {
  await part.click();
  await press(menu(page), name);
}

test.beforeEach(({ page, site }) => openPlayground(page, site));

test("it opens with the stage on half the screen, and at most 20 other controls", async ({ page }) => {
  const { width, height } = await stage(page).boundingBox();
  expect(width * height).toBeGreaterThanOrEqual((1280 * 720) / 2);
  const others = page.locator(":is(a[href], button, input, select, textarea, summary, [role=button]):not(.stage *, .transport *):visible");
  expect(await others.count()).toBeLessThanOrEqual(20);
  await expect(group(page, "Timeline").getByRole("button", { name: "Play" })).toBeVisible();
});

test("an entry is sent, refused, retried and committed", async ({ page }) => {
  for (const id of [2, 3]) await act(page, node(page, id), "Reject appends");
  await press(page, "Write x=1");
  await expect(drawn(page, ".pill.solid")).toHaveText(["n1→n2 append x=1", "n1→n3 append x=1"]);
  await act(page, inFlight(page).first(), "Deliver");
  await expect(drawn(page, ".pill.refusal")).toHaveText("n2→n1 no: I am set to reject");
  await act(page, stage(page).getByRole("button", { name: /^rejection/ }), "Deliver");
  await act(page, node(page, 2), "Accept appends");
  await act(page, stage(page).getByRole("button", { name: /n1 to n2, x=1, 2nd try: n2 said no$/ }), "Deliver");
  await expect(drawn(page, ".voter.on")).toHaveText(["n1"]);
  await act(page, stage(page).getByRole("button", { name: /^append reply/ }), "Deliver");
  await expect(drawn(page, ".quorum")).toContainText("✓ committed");
  await expect(stores(page)).toHaveText(["x=1", "nothing yet", "nothing yet"]);
  await expect(button(stage(page), "client c1 at n1: ✓ x=1: done")).toBeVisible();
  await expect(transport(page)).toContainText("x=1 committed");
});

test("behind a partition's wall an entry waits, and is removed once that is healed", async ({ page }) => {
  await pick(page, "Faults", "Cut n1 off from the rest");
  await press(page, "Write x=1");
  await act(page, node(page, 2), "Campaign");
  await pick(page, "Messages", "Settle");
  await expect(drawn(page, ".head.leads .who")).toHaveText(["n1", "n2"]);
  await act(page, button(stage(page), "Partition: n1 | n2 and n3"), "Heal");
  await expect(drawn(page, ".wall")).toHaveCount(0);
  await pick(page, "Jump", "Next overwrite");
  await expect(drawn(page, ".remains")).toHaveText("x=1");
  await expect(cells(page, /^x=1 .* overwritten, removed from n1$/)).toBeVisible();
  await expect(sentence(page)).toContainText("n1 replaces x=1");
});

test("an append can be duplicated, and a learner promoted, from their own menus", async ({ page, site }) => {
  await openLink(page, site, "campaign 1; settle; conf 1 add-learner 3; settle; write x=1");
  await act(page, inFlight(page).first(), "Duplicate");
  await expect(inFlight(page)).toHaveCount(3);
  await act(page, node(page, 3), "Promote");
  await pick(page, "Messages", "Settle");
  await expect(node(page, 3)).toHaveAccessibleName(/^n3, follower/);
});

test("in the browser's own font, no word on the stage covers another", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const script = "cluster 5; campaign 1; settle; partition 1,2 | 3,4,5; reject 2; write WWW=日本語; run 2; campaign 3; settle; heal; run 7";
  for (const size of [{ width: 1280, height: 720 }, PHONE]) {
    await page.setViewportSize(size);
    await openLink(page, site, script);
    await timeline(page).press("Home");
    for (let left = Number(await timeline(page).getAttribute("max")); left > 0; left--) {
      await timeline(page).press("ArrowRight");
      const covered = await drawn(page, ".lanes text").evaluateAll((texts) => {
        // A line's box has room above and below its letters.
        const boxes = texts.map((text) => [text.textContent, text.getBoundingClientRect()]).filter(([, box]) => box.width > 0);
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
        return boxes.flatMap(([text, box], nth) => boxes.slice(0, nth).filter(([, other]) => meet(box, other)).map(([other]) => [text, other]));
      });
      expect(covered).toEqual([]);
    }
  }
});

test("a partition regroups the lanes", async ({ page }) => {
  await act(page, node(page, 2), "Isolate");
  const top = async (id) => (await node(page, id).boundingBox()).y;
  expect([(await top(1)) < (await top(3)), (await top(3)) < (await top(2))]).toEqual([true, true]);
});

test("a joint change needs two majorities", async ({ page }) => {
  await openTab(page, "Members");
  await press(inspector(page), "Start n4");
  await page.getByRole("combobox", { name: "Change for n4" }).selectOption("add-voter");
  await page.getByRole("combobox", { name: "Joint phase" }).selectOption("stay joint");
  await press(inspector(page), "Propose change");
  await pick(page, "Messages", "Settle");
  await press(page, "Write x=1");
  await expect(drawn(page, ".quorum")).toHaveText(/old voters.*needs 2.*new voters.*needs 3/);
  await press(inspector(page), "Leave joint");
  await pick(page, "Messages", "Settle");
  await press(page, "Write x=2");
  await expect(drawn(page, ".quorum")).toHaveText(/^n1 counts index \d on ?n1n2n3n4needs 3 of 4$/);
});

test("a slow disk hatches the entry and holds the reply, and the inspector shows the phase that waits", async ({ page }) => {
  await pick(page, "Faults", "Slow the followers' disks");
  await press(page, "Write x=1");
  await step(page);
  await expect(drawn(page, ".hatching")).toHaveCount(2);
  await expect(inFlight(page)).toHaveCount(0);
  await inspect(page, node(page, 2));
  const phase = inspector(page).locator(".phases li").nth(1);
  await expect(phase).toContainText("The disk has yet to sync 1 write, which holds back 1 message.");
  await expect(phase).toContainText(/self\.raw\.on_persist_ready\(number\);synced, core\/host\/src\/phases\.rs:\d+/);
  await press(inspector(page), "Sync one write");
  await expect(drawn(page, ".hatching")).toHaveCount(1);
  await expect(drawn(page, ".pill.assent")).toHaveText("n2→n1 ok: I match up to index 2");
});

for (const [session, value] of [["off", "x=2"], ["on", "x=1"]]) {
  test(`a retried increment leaves ${value} with sessions ${session}`, async ({ page }) => {
    await openTab(page, "Clients");
    await inspector(page).getByRole("textbox", { name: "Timeout" }).fill("5");
    await inspector(page).getByRole("textbox", { name: "Retries" }).fill("1");
    await inspector(page).getByRole("combobox", { name: "Session" }).selectOption(session);
    await press(inspector(page), "Set", "Add");
    const client = stage(page).getByRole("button", { name: /c1/ });
    await act(page, client, "Cut off");
    await pick(page, "Messages", "Settle");
    await act(page, client, "Heal");
    await act(page, client, "Wait for its timeout");
    await expect(client).toHaveAccessibleName(/^client c1 at n\d: x\+=1, try 2…$/);
    await pick(page, "Messages", "Settle");
    await expect(stores(page)).toHaveText([value, value, value]);
  });
}

test("a message's fields have the paper's names too", async ({ page }) => {
  await press(page, "Write x=1");
  await inspect(page, inFlight(page).first());
  await expect(inspector(page).getByRole("row", { name: "index Index prevLogIndex 1" })).toBeVisible();
});

test("a name in the sentence lights its node up", async ({ page }) => {
  await sentence(page).locator(".mention", { hasText: "n2" }).hover();
  await expect(node(page, 2)).toHaveClass(/highlighted/);
  await transport(page).hover();
  await expect(node(page, 2)).not.toHaveClass(/highlighted/);
});

test("with reduced motion nothing moves, and a refusal is marked all the same", async ({ page }) => {
  const refuse = async () => {
    await pick(page, "Faults", "Make every follower reject");
    await page.getByRole("button", { name: /^Write x=/ }).click();
    await step(page);
    return page.evaluate(() => document.getAnimations().length);
  };
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await refuse()).toBe(0);
  await expect(drawn(page, ".slash")).toHaveCount(2);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(stage(page).locator(".bouncing").first()).toHaveCSS("animation-name", "bounce");
});

test("a double click, or a held key, acts once", async ({ page }) => {
  await inspect(page, node(page, 2));
  await button(inspector(page), "Crash").dblclick();
  await button(page, "Write x=1").dblclick();
  await page.keyboard.press("Escape");
  for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("d");
  await page.keyboard.up("d");
  await page.keyboard.press("d");
  await expectScript(page, [...OPENING, "crash 2", "write x=1", "write x=2", "drop m13"]);
});

for (const size of [PHONE, { width: 1366, height: 620 }]) {
  test(`at ${size.width}×${size.height} every lane, the sentence and the transport show together`, async ({ page, site }) => {
    await page.setViewportSize(size);
    await openLink(page, site, "cluster 5; campaign 1; settle; write x=1");
    for (const part of [node(page, 1), node(page, 5), page.locator(".sentence"), button(page, "Play")]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    expect(await overflow(page)).toEqual({ x: 0, y: 0 });
  });
}

test("a new cluster takes any setting, and says which cannot be had", async ({ page }) => {
  await openDialog(page, "New cluster");
  await page.getByRole("combobox", { name: "pre-vote" }).selectOption("on");
  await page.getByRole("combobox", { name: "reads" }).selectOption("lease");
  await press(page, "Start it");
  await expect(dialog(page, "New cluster").getByRole("alert")).toContainText("reads=lease needs check-quorum");
  await page.getByRole("combobox", { name: "reads" }).selectOption("index");
  await press(page, "Start it");
  await expectScript(page, ["cluster 3 pre-vote=on boot=empty", "campaign 1", "settle"]);
});

test("the examples have the paper's Figures 6, 7 and 8", async ({ page }) => {
  await openDialog(page, "Examples");
  await expect(page.getByRole("button", { name: /^Figure [678](:| \()/ })).toHaveCount(4);
  await page.getByRole("button", { name: /Figure 7/ }).click();
  await expect(node(page, 7)).toBeVisible();
});

test("the story reaches back over a long quiet, and offers its earlier lines", async ({ page, site }) => {
  await type(page, "run 2100");
  await openTab(page, "Story");
  await expect(group(page, "Story")).toContainText("n1 is elected in term 1");
  await openLink(page, site, `campaign 1; settle; ${"crash 2; restart 2; ".repeat(600)}`);
  await openTab(page, "Story");
  await expect(group(page, "Story")).not.toContainText("n1 is elected in term 2");
  await press(page, "Show earlier lines");
  await expect(group(page, "Story")).toContainText("n1 is elected in term 2");
});

test("the log grid follows its end at 60×", async ({ page, site }) => {
  const writes = Array.from({ length: 90 }, (_, nth) => `propose 1 x=${nth}; run 1; `).join("");
  await openLink(page, site, `campaign 1; settle; ${writes}`);
  await openTab(page, "Ring");
  await pick(page, "Jump", "To the start");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("60×");
  await press(transport(page), "Play");
  await expect(timeline(page)).toHaveAttribute("aria-valuetext", /tick 90/);
  await expect(cells(page, /^x=89 /)).toBeInViewport();
});

test("the editor numbers its lines and takes clicks, and pasted lines stay lines", async ({ page }) => {
  await openScript(page);
  await commandLine(page).focus();
  await page.keyboard.insertText("crash 2\ncrash 3");
  await page.keyboard.press("Enter");
  await expectScript(page, [...OPENING, "crash 2", "crash 3"]);
  await press(page, "Edit");
  await editor(page).fill("cluster 5\nrun 2");
  await press(page, "Write x=1");
  await expect(editor(page)).toHaveValue("cluster 5\nrun 2\nwrite x=1\n");
  await expect(page.locator(".editor .numbers")).toHaveText("1 2 3 4");
});

test("the autopilot panel keeps its settings, and a recovery shows its progress", async ({ page }) => {
  await openTab(page, "Autopilot");
  const every = inspector(page).getByRole("textbox", { name: "every" });
  await every.fill("4");
  await step(page, 4);
  await press(inspector(page), "Turn on");
  await expect(button(inspector(page), "Turn on")).toBeHidden();
  await press(inspector(page), "Turn off");
  await openTab(page, "Members");
  await openTab(page, "Autopilot");
  await expect(every).toHaveValue("4");

  await inspect(page, node(page, 3));
  await press(inspector(page), "Wipe disk", "Recover");
  await expect(group(page, "Recovery of n3")).toContainText("0 of 3 steps done");
  await playUntil(page, () => expect(group(page, "Recovery of n3")).toContainText("3 of 3 steps done"));
});
