import { expect, test } from "./support/fixtures.js";
import { cells, fate, inspect, inspector, node, onNode, openPlayground, press, sentence, type } from "./support/page.js";

test("the console stalls a disk, and the page says what waits for it", async ({ page, site }) => {
  await openPlayground(page, site);
  for (const line of ["stall 2,3 disk", "propose 1 x=1", "deliver 1->2"]) await type(page, line);
  await expect(sentence(page)).toContainText("n2 has x=1, but may not say so until its disk has synced.");
  await onNode(page, 2);
  await expect(inspector(page)).toContainText("1 write is not on n2's disk yet. 1 message waits for the disk.");

  for (const line of ["sync 2", "settle"]) await type(page, line);
  await inspect(page, cells(page, /x=1/));
  await expect(fate(page)).toHaveText("committed");
  await expect(inspector(page)).toContainText("n1 and n2 have applied it. On n3 it is not on disk yet");
});

test("a saved run opens, with a notice, though its `said` no longer holds", async ({ page, site }) => {
  const saved = 'raftlens 1 999\ncampaign 2\nsettle\nexpect said "words of an earlier release"';
  await page.addInitScript((run) => localStorage.setItem("raftlens.run", run), saved);
  await page.goto(site.playground);
  await expect(node(page, 2)).toHaveAccessibleName(/leader/);
  await expect(page.locator(".notices").getByRole("status")).toContainText("line 3 does not match today's wording");
});

test("a cure that loses a write says so on its button", async ({ page, site }) => {
  await openPlayground(page, site);
  await type(page, "crash 3; propose 1 x=1; settle; wipe 1; crash 2; restart 3; run 40");
  await press(page, "Why is nothing happening?");
  await expect(page.locator(".stalls button")).toHaveText(["Try restart 2", "See the harm: restart 1 loses the acknowledged write x=1"]);
});

test("a cure that restarts a wiped voter names its risk, though this run loses nothing", async ({ page, site }) => {
  await openPlayground(page, site);
  await type(page, "wipe 1; crash 2; run 40");
  await press(page, "Why is nothing happening?");
  await expect(page.locator(".stalls button")).toHaveText(["Try restart 2", /^Try it anyway: restart 1 risks losing writes/]);
});
