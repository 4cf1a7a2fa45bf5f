// Clients in the playground, and the answer to "Why is nothing happening?".
import { expect, test } from "./support/fixtures.js";
import {
  OPENING, PHONE, button, inspector, openPlayground, openScript, openTab, pick, press, runScript, scriptLines, sentence,
} from "./support/page.js";

const WHY = "Why is nothing happening?";
const stalls = (page) => page.locator(".stalls");

test.beforeEach(({ page, site }) => openPlayground(page, site));

test("the Write button is a client, which hears of the commit", async ({ page }) => {
  await press(page, "Write x=1");
  await pick(page, "Messages", "Deliver all", "Deliver all");
  await expect(sentence(page)).toContainText("n1 commits x=1.");
  await press(page, "Its life");
  await expect(inspector(page)).toContainText("c1 hears that x=1 succeeded");
});

test("with every client waiting, the Write button offers to let time pass", async ({ page }) => {
  await pick(page, "Faults", "Make every follower reject");
  for (let nth = 1; nth <= 9; nth++) await press(page, `Write x=${nth}`);
  await press(page, "No client is idle: let time pass");
  await openScript(page);
  await expect(scriptLines(page).last()).toHaveText("run 30");
  await expect(button(page, "Write x=10")).toBeVisible();
});

test("a stall is explained, and its cure can be tried", async ({ page }) => {
  await runScript(page, ["cluster 4", "campaign 1", "settle", "conf 1 remove 4", "deliver", "deliver", "drop", "crash 1,4", "run 60"]);
  await expect(page.locator(".notices")).toContainText("No running node can be elected");
  await press(page, WHY);
  await expect(stalls(page)).toContainText("“remove 4” is committed, but n2 and n3 do not know that");
  await press(stalls(page), "Try restart 4");
  await expect(stalls(page)).toHaveCount(0);
  await expect(scriptLines(page)).toContainText(["restart 4"]);
  await expect(button(page, WHY)).toHaveCount(0);
});

test("a stale read is never shown as all clear, even on a phone", async ({ page }) => {
  await runScript(page, [...OPENING, "isolate 3", "write x=1", "settle", "get x local at 3"]);
  await page.setViewportSize(PHONE);
  const badge = button(page, "✕ Not linearizable");
  expect(await badge.evaluate((element) => element.scrollWidth <= element.clientWidth)).toBe(true);
  await openTab(page, "Story");
  await badge.click();
  await expect(inspector(page)).toContainText("Before that request began, c1 heard that x=1 succeeded. The read was local");
  await expect(page.getByText("✓ Safety holds")).toHaveCount(0);
});
