import { expect, test } from "./support/fixtures.js";
import {
  cells, fate, group, inspect, inspector, newCluster, node, onNode, openPlayground, openScript, openTab, pick, playUntil, press,
  scriptLines, sentence, step,
} from "./support/page.js";

const choose = (page, name, option) => page.getByRole("combobox", { name, exact: true }).selectOption(option);
const settle = (page) => pick(page, "Messages", "Settle");
/** The Members tab's rows. Nodes that agree share one. */
const views = (page) => inspector(page).locator("tbody tr");
const expectOneView = (page, ...columns) => expect(views(page).locator("th, td")).toHaveText([/n1/, ...columns]);

/** The toolbar has room to say so only without the side panes. */
async function expectAllClear(page) {
  await press(page, "Close the inspector");
  await expect(page.getByText("✓ Safety holds")).toBeVisible();
}

async function expectInStory(page, ...phrases) {
  await openTab(page, "Story");
  for (const phrase of phrases) await expect(group(page, "Story")).toContainText(phrase);
  await openTab(page, "Lanes");
}

test.beforeEach(({ page, site }) => openPlayground(page, site));

test("a second conf change vanishes, and the page says why", async ({ page }) => {
  await onNode(page, 3, "Demote");
  await onNode(page, 2, "Demote");
  await expect(sentence(page)).toContainText(/ignores “add-learner 2”.*index 2 is still pending.*again when/);
  await settle(page);
  await openTab(page, "Members");
  await expectOneView(page, "1, 2", "–", "3");

  await openTab(page, "Ring");
  const [standIn, leadersOwn] = [/index 3/, /index 1/].map((name) => cells(page, name).first());
  const label = (cell) => cell.locator("..").locator("text").first().textContent();
  expect(await label(standIn)).not.toBe(await label(leadersOwn));
  await standIn.click();
  await expect(inspector(page)).toContainText(/ignored “add-learner 2”.*still pending/);
});

test("a learner catches up from a snapshot and is promoted", async ({ page }) => {
  await press(page, "Write x=1");
  await settle(page);
  await onNode(page, 1, "Compact");
  await openTab(page, "Members");
  await press(page, "Start n4");
  await onNode(page, 4, "Add as learner");
  await playUntil(page, () => expect(node(page, 4)).toHaveAccessibleName(/learner/));
  await expect(inspector(page).locator("dt:text-is('Store') + dd")).toHaveText("x=1");
  await expectInStory(page, /so n1 sends a snapshot/);
  await press(inspector(page), "Promote");
  await openTab(page, "Members");
  await playUntil(page, () => expectOneView(page, "1, 2, 3, 4", "–", "–"));
});

test("a joint configuration shows both majorities until it is left", async ({ page }) => {
  await openTab(page, "Members");
  await press(page, "Start n4");
  await choose(page, "Change for n4", "add-voter");
  await choose(page, "Change for n3", "remove");
  await choose(page, "Joint phase", "stay joint");
  await press(page, "Propose change");
  await settle(page);
  await expect(page.getByRole("combobox", { name: "Change for n3" })).toHaveValue("–");
  await openTab(page, "Members");
  await expect(inspector(page)).toContainText("both majorities: 2 of n1, n2 and n4, and 2 of n1, n2 and n3");
  await press(page, "Leave joint");
  await settle(page);
  await expect(inspector(page)).toContainText("Leader n1 needs 2 of n1, n2 and n4");
});

test("two wiped members recover, one learner at a time", async ({ page }) => {
  await newCluster(page, 5);
  await press(page, "Write x=1");
  await settle(page);
  await onNode(page, 4, "Wipe disk");
  await onNode(page, 5, "Wipe disk");
  await openTab(page, "Members");
  for (const name of ["n4", "n5"]) await page.getByRole("checkbox", { name }).check();
  await press(page, "Recover");
  await openScript(page);
  await expect(scriptLines(page).last()).toHaveText("recover 4,5");
  await press(page, "Close the script");
  await playUntil(page, async () => {
    await expect(inspector(page).getByText("3 of 3 steps done")).toHaveCount(2);
    await expectOneView(page, "1, 2, 3, 4, 5", "–", "–");
  });
  await expectInStory(page, /too many learner members/);
  for (const id of [4, 5]) {
    await onNode(page, id);
    await expect(inspector(page).locator("dt:text-is('Store') + dd")).toHaveText("x=1");
  }
  await expectAllClear(page);
});

test("the server's refusal is an outcome, not an error", async ({ page }) => {
  await openTab(page, "Members");
  for (const member of ["n4", "n5"]) {
    await choose(page, "Member", member);
    await press(page, "Call the server");
    await step(page, 3);
  }
  await expectInStory(page, /too many learner members/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a halted node shows the crate's message, and the rest run on", async ({ page }) => {
  await onNode(page, 3, "Wipe disk", "Restart");
  await playUntil(page, () => expect(node(page, 3)).toHaveAccessibleName(/halted/));
  await expect(inspector(page)).toContainText("to_commit 1 is out of range [last_index 0]");
  await expect(inspector(page)).toContainText("n1 relied on n3's acknowledgement of index 1");
  await press(page, "Write x=1");
  await settle(page);
  await inspect(page, cells(page, /x=1/));
  await expect(fate(page)).toHaveText("committed");
});

test("a broken safety property leads to its moment, and to the wipe that allowed it", async ({ page }) => {
  await openTab(page, "Safety");
  await expect(inspector(page).getByText(/^✓ .* holds$/)).toHaveCount(5);
  await onNode(page, 3, "Isolate");
  await press(page, "Write x=1");
  await settle(page);
  await onNode(page, 1, "Crash");
  await onNode(page, 2, "Wipe disk", "Restart");
  await onNode(page, 3, "Heal", "Campaign");
  await step(page, 8);

  const badge = page.getByRole("button", { name: /leader completeness broken/i });
  await badge.click();
  const report = inspector(page).getByRole("listitem").filter({ hasText: /✕ leader completeness/i });
  await expect(report).toContainText("n3 leads without x=1");
  await press(report, "Go to that moment");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /tick 2\b/);
  await expect(badge).toBeVisible();
  await press(report, "Go to n2's wipe");
  await expect(sentence(page)).toContainText("n2 loses its disk");
  await expectAllClear(page);
});

test("the autopilot panel shows health, what was skipped and why, and what was done", async ({ page }) => {
  const rounds = inspector(page).locator(".rounds");
  const minQuorum = page.getByRole("textbox", { name: "min-quorum" });
  await onNode(page, 3, "Crash");
  await openTab(page, "Autopilot");
  await expect(inspector(page)).toContainText("Autopilot is off");
  await minQuorum.fill("3");
  await press(page, "Turn on");
  await playUntil(page, () => expect(rounds).toContainText(/n3.*min-quorum/));
  await expect(page.getByRole("row", { name: /^n2/ })).toContainText("healthy");
  await expect(page.getByRole("row", { name: /^n3/ })).toContainText("failed");

  await expect(minQuorum).toHaveValue("3");
  await minQuorum.fill("2");
  await press(page, "Apply settings");
  await playUntil(page, () => expect(page.getByRole("row", { name: /^n3/ })).toHaveCount(0));
  await expect(rounds).toContainText(/remove the failed voter n3/i);
  await press(page, "Turn off");
  await openTab(page, "Members");
  await expect(inspector(page)).toContainText("Leader n1 needs 2 of n1 and n2");
});
