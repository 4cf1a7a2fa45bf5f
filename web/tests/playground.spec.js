import { expect, test } from "./support/fixtures.js";
import {
  OPENING, PHONE, button, cells, dialog, expectScript, fate, group, inFlight, inspect, inspector, menu, node, onNode, openDialog,
  openPlayground, openRun, openScript, openTab, pick, playUntil, press, runScript, scriptLines, sentence, step, timeline,
  transport,
} from "./support/page.js";

test.beforeEach(({ page, site }) => openPlayground(page, site));

test("opens on a cluster with a leader, and its suggestions work", async ({ page }) => {
  await expect(node(page, 1)).toHaveAccessibleName(/leader/);
  await expect(node(page, 2)).toHaveAccessibleName(/follower/);
  await pick(page, "Faults", "Make every follower reject");
  await press(page, "Write x=1");
  await expectScript(page, [...OPENING, "reject 2,3", "write x=1"]);
});

test("by clicks alone, a rejected write is retried and reaches both endings", async ({ page }) => {
  await onNode(page, 2, "Reject appends");
  await onNode(page, 3, "Reject appends");
  await press(page, "Write x=1");
  await inspect(page, cells(page, /x=1/));
  await step(page, 10);
  await expect(fate(page)).toHaveText("uncommitted");
  await expect(inspector(page)).toContainText(/n2 and n3 reject the entry.*×\d+/);
  await expect(inspector(page)).toContainText(/heartbeat/);
  const fork = await timeline(page).inputValue();

  await onNode(page, 2, "Accept appends");
  await inspect(page, cells(page, /x=1/));
  await playUntil(page, () => expect(fate(page)).toHaveText("committed"));
  await expect(inspector(page)).toContainText("2 of 3 voters");

  while ((await timeline(page).inputValue()) !== fork) await press(transport(page), "Back");
  await expect(fate(page)).toHaveText("uncommitted");

  await onNode(page, 2, "Campaign");
  await inspect(page, cells(page, /x=1/));
  await playUntil(page, () => expect(fate(page)).toHaveText("overwritten"));
  await expect(inspector(page)).toContainText(/n2 won term 2.*1 of 3 voters/);
  await expect(cells(page, /x=1/)).toHaveAccessibleName(/overwritten, removed from n1/);
  await openTab(page, "Ring");
  await expect(group(page, "Logs").locator(".ghost")).toContainText("x=1");
  await openScript(page);
  await expect(scriptLines(page).filter({ hasText: "campaign 2" })).toHaveCount(1);
  await expect(scriptLines(page).filter({ hasText: "accept" })).toHaveCount(0);

  await openRun(page, "My run");
  await expect(scriptLines(page).filter({ hasText: "accept" })).toHaveText(["accept 2"]);
});

test("jumps go to the next commit, election and overwrite", async ({ page }) => {
  await press(page, "Write x=1");
  await pick(page, "Jump", "Next commit");
  await expect(sentence(page)).toContainText(/n1 commits.*x=1/);
  await onNode(page, 1, "Isolate");
  await press(page, "Write x=2");
  await pick(page, "Jump", "Next election");
  await expect(sentence(page)).toContainText(/n[23] is elected in term/);
  await onNode(page, 1, "Heal");
  await pick(page, "Jump", "Next overwrite");
  await expect(sentence(page)).toContainText("n1 replaces x=2");
});

test("a jump in the past moves along the run, and one with nowhere to go says so", async ({ page }) => {
  await pick(page, "Jump", "To the start");
  await expect(node(page, 1)).toHaveAccessibleName(/follower/);
  await pick(page, "Jump", "Next election");
  await expect(node(page, 1)).toHaveAccessibleName(/leader/);
  await pick(page, "Jump", "Next overwrite");
  await expect(page.getByRole("alert")).toContainText("no overwrite");
  await expectScript(page, OPENING);
});

test("Play follows the chosen speed until it is paused", async ({ page }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  const ticksIn = async (speed, millis) => {
    const tick = async () => parseInt((await timeline(page).getAttribute("aria-valuetext")).split("tick ")[1]);
    await page.getByRole("combobox", { name: "Speed" }).selectOption(speed);
    await press(transport(page), "Play");
    const before = await tick();
    await page.clock.runFor(millis);
    await press(transport(page), "Pause");
    await page.clock.runFor(millis);
    return (await tick()) - before;
  };
  expect(await ticksIn("1×", 2450)).toBe(2);
  expect(await ticksIn("10×", 2450)).toBe(20);
});

test("the sentence gives its rule, and leads to the entry's life", async ({ page }) => {
  await press(page, "Write x=1");
  await pick(page, "Jump", "Next commit");
  await press(page, "Why?");
  await expect(page.locator(".rule")).toContainText(/majority|quorum/);
  await press(page, "Its life");
  await inspector(page).getByRole("button", { name: /n1 appends x=1/ }).click();
  await openTab(page, "Lanes");
  await expect(fate(page)).toHaveText("uncommitted");
});

test("the sequence diagram and the story show the same run", async ({ page }) => {
  await press(page, "Write x=1");
  await pick(page, "Messages", "Settle");
  await openTab(page, "Sequence");
  await expect(group(page, "Sequence diagram")).toContainText("x=1");
  await openTab(page, "Story");
  await expect(page.locator(".summary")).toContainText("x=1 is committed.");
  await group(page, "Story").getByRole("button", { name: /^\d+ steps/ }).last().click();
  await group(page, "Story").getByRole("button", { name: /n1 appends x=1/ }).click();
  await openTab(page, "Lanes");
  await expect(inFlight(page)).toHaveCount(2);
});

test("a reload keeps the run and the place in it", async ({ page }) => {
  await press(page, "Write x=1");
  await pick(page, "Messages", "Settle");
  await onNode(page, 3, "Crash");
  await press(transport(page), "Back");
  const place = await timeline(page).inputValue();
  await page.reload();
  await expectScript(page, [...OPENING, "write x=1", "settle", "crash 3"]);
  await expect(timeline(page)).toHaveValue(place);
  await expect(node(page, 3)).toHaveAccessibleName(/follower/);
});

test("a new cluster has the size that was asked for, and a leader", async ({ page }) => {
  await openDialog(page, "New cluster");
  await page.getByRole("textbox", { name: "Nodes" }).fill("5");
  await press(page, "Start it");
  await expect(node(page, 1)).toHaveAccessibleName(/leader/);
  await expect(node(page, 5)).toHaveAccessibleName(/follower/);
});

test("every example plays", async ({ page }) => {
  test.slow();
  const examples = dialog(page, "Examples");
  await openScript(page);
  await press(page, "Examples");
  const titles = await examples.getByRole("listitem").allTextContents();
  await press(examples, "Close");
  expect(titles.length).toBeGreaterThan(15);
  for (const title of titles) {
    await press(page, "Examples");
    await press(examples, title);
    await expect(page.getByRole("list", { name: "Script" })).toContainText(title);
    await press(transport(page), "Step");
    await expect(timeline(page)).not.toHaveValue("0");
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("an example plays by itself, from its start", async ({ page }) => {
  await press(page, "Examples");
  await dialog(page, "Examples").getByRole("listitem").first().getByRole("button").click();
  await expect(button(transport(page), "Pause")).toBeVisible();
  await expect(timeline(page)).toHaveValue("1");
});

test("a button that cannot act says why", async ({ page }) => {
  await runScript(page, [...OPENING, "conf 1 add-learner 3", "settle"]);
  await onNode(page, 3);
  await expect(button(inspector(page), "Campaign")).toBeDisabled();
  await button(inspector(page), "Campaign").click({ force: true });
  await expect(page.getByRole("alert")).toContainText("learner");
});

test.describe("on a touch screen", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("taps drop a message and crash a node", async ({ page }) => {
    await button(page, "Write x=1").tap();
    await inFlight(page).first().tap();
    await button(menu(page), "Drop").tap();
    await node(page, 3).tap();
    await button(menu(page), "Crash").tap();
    await expectScript(page, [...OPENING, "write x=1", "drop m13", "crash 3"]);
  });
});
