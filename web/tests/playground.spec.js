import { expect, test } from "./support/fixtures.js";
import {
  OPENING, PHONE, button, cells, fate, group, inFlight, inspector, node, onNode, openPlayground, openTab, playUntil, press,
  runScript, scriptLines, sentence, step, timeline, transport,
} from "./support/page.js";

test.beforeEach(({ page, site }) => openPlayground(page, site));

test("opens on a cluster with a leader, and its suggestions work", async ({ page }) => {
  await expect(node(page, 1)).toHaveAccessibleName(/leader/);
  await expect(node(page, 2)).toHaveAccessibleName(/follower/);
  await press(page, "Make every follower reject", "Send n1 the write x=1");
  await expect(scriptLines(page)).toHaveText([...OPENING, "reject 2,3", "write x=1"]);
});

test("by clicks alone, a rejected write is retried and reaches both endings", async ({ page }) => {
  await onNode(page, 2, "Reject appends");
  await onNode(page, 3, "Reject appends");
  await press(page, "Write x=1");
  await cells(page, /x=1/).click();
  await step(page, 10);
  await expect(fate(page)).toHaveText("uncommitted");
  await expect(inspector(page)).toContainText(/Rejected by n2 and n3.*×\d+/);
  await expect(inspector(page)).toContainText(/heartbeat/);
  const fork = await timeline(page).inputValue();

  await onNode(page, 2, "Accept appends");
  await cells(page, /x=1/).click();
  await playUntil(page, () => expect(fate(page)).toHaveText("committed"));
  await expect(inspector(page)).toContainText("2 of 3 voters");

  while ((await timeline(page).inputValue()) !== fork) await press(transport(page), "Back");
  await expect(fate(page)).toHaveText("uncommitted");

  await onNode(page, 2, "Campaign");
  await cells(page, /x=1/).click();
  await playUntil(page, () => expect(fate(page)).toHaveText("overwritten"));
  await expect(inspector(page)).toContainText(/n2 won term 3.*1 of 3 voters/);
  await expect(group(page, "Logs").locator(".ghost")).toContainText("x=1");
  await expect(scriptLines(page).filter({ hasText: "accept" })).toHaveCount(0);

  await press(page, "Bring back the run that this replaced");
  await expect(scriptLines(page).filter({ hasText: "accept" })).toHaveText(["accept 2"]);
});

test("jumps go to the next commit, election and overwrite", async ({ page }) => {
  await press(page, "Write x=1", "Next commit");
  await expect(sentence(page)).toContainText(/n1 commits.*x=1/);
  await onNode(page, 1, "Isolate");
  await press(page, "Write x=2", "Next election");
  await expect(sentence(page)).toContainText(/n[23] wins term/);
  await onNode(page, 1, "Heal");
  await press(page, "Next overwrite");
  await expect(sentence(page)).toContainText("n1 replaces x=2");
});

test("a jump in the past moves along the run, and one with nowhere to go says so", async ({ page }) => {
  await press(transport(page), "Start", "Next election");
  await expect(node(page, 1)).toHaveAccessibleName(/leader/);
  await press(page, "Next overwrite");
  await expect(page.getByRole("alert")).toContainText("no overwrite");
  await expect(scriptLines(page)).toHaveText(OPENING);
});

test("Play follows the chosen speed until it is paused", async ({ page }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  const ticksIn = async (speed, millis) => {
    const tick = async () => Number((await timeline(page).getAttribute("aria-valuetext")).split("tick ")[1]);
    await page.getByRole("combobox", { name: "Speed" }).selectOption(speed);
    await press(transport(page), "Play");
    const before = await tick();
    await page.clock.runFor(millis);
    await press(transport(page), "Pause");
    await page.clock.runFor(millis);
    return (await tick()) - before;
  };
  expect(await ticksIn("1×", 2050)).toBe(2);
  expect(await ticksIn("10×", 2050)).toBe(20);
});

test("the sentence gives its rule, and leads to the entry's life", async ({ page }) => {
  await press(page, "Write x=1", "Next commit", "Close", "Why?");
  await expect(page.locator(".rule")).toContainText(/majority|quorum/);
  await press(page, "Its life");
  await inspector(page).getByRole("button", { name: /Proposed to leader n1/ }).click();
  await expect(fate(page)).toHaveText("uncommitted");
});

test("the sequence diagram and the story show the same run", async ({ page }) => {
  await press(page, "Write x=1", "Settle");
  await openTab(page, "Sequence");
  await expect(group(page, "Sequence diagram")).toContainText("x=1");
  await openTab(page, "Story");
  await group(page, "Story").getByRole("button", { name: /n1 appends x=1/ }).click();
  await expect(inFlight(page)).toHaveCount(2);
});

test("a reload keeps the run and the place in it", async ({ page }) => {
  await press(page, "Write x=1", "Settle");
  await onNode(page, 3, "Crash");
  await press(transport(page), "Back");
  const place = await timeline(page).inputValue();
  await page.reload();
  await expect(scriptLines(page)).toHaveText([...OPENING, "write x=1", "settle", "crash 3"]);
  await expect(timeline(page)).toHaveValue(place);
  await expect(node(page, 3)).toHaveAccessibleName(/follower/);
});

test("the examples menu makes new clusters, and plays every scenario", async ({ page }) => {
  const menu = page.getByRole("combobox", { name: "Examples" });
  await menu.selectOption("New cluster of 5");
  await expect(node(page, 5)).toHaveAccessibleName(/follower/);
  const titles = await menu.locator("optgroup:not([label='New cluster']) option").allTextContents();
  expect(titles.length).toBeGreaterThan(15);
  for (const title of titles) {
    await menu.selectOption(title);
    await expect(page.getByRole("list", { name: "Script" })).toContainText(title);
    await expect(timeline(page)).not.toHaveValue("0");
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("a button that cannot act says why", async ({ page }) => {
  await runScript(page, [...OPENING, "conf 1 add-learner 3", "settle"]);
  await node(page, 3).click();
  await expect(button(inspector(page), "Campaign")).toBeDisabled();
  await button(inspector(page), "Campaign").click({ force: true });
  await expect(page.getByRole("alert")).toContainText("learner");
});

test.describe("on a touch screen", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("taps drop a message and crash a node", async ({ page }) => {
    await button(page, "Write x=1").tap();
    await inFlight(page).first().tap();
    await button(inspector(page), "Drop").tap();
    await node(page, 3).tap();
    await button(inspector(page), "Crash").tap();
    await expect(scriptLines(page)).toHaveText([...OPENING, "write x=1", "drop m13", "crash 3"]);
  });
});
