import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, expect, expectAccessible, test } from "./support/fixtures.js";
import { PHONE, button, expectNoSidewaysScroll, expectStep, group, messageIndex, press, transport } from "./support/page.js";

const box = (page) => page.getByRole("textbox", { name: "Log lines" });
const found = (page) => page.getByRole("article").getByRole("listitem");
const quotation = (page) => group(page, "Log line");
const log = (name) => readFileSync(join(ROOT, "core/tests/logs", name), "utf8");

test.beforeEach(({ page, site }) => page.goto(`${site.url}#/messages`));

test("the lines that people search for are found", async ({ page }) => {
  for (const line of [
    "to_commit ... is out of range",
    "found conflict at index",
    "ignoring conf change",
    "stepped down to follower since quorum is not active",
    "too many learner members",
    "request timed out",
    "No cluster leader",
    "replace the unstable entries",
  ]) {
    await box(page).fill(line);
    await expect(found(page).getByRole("heading").first()).toContainText(line, { ignoreCase: true });
  }
  await box(page).fill("segmentation fault");
  await expect(page.getByRole("status")).toHaveText("No message, term or lesson here matches that.");
});

test("a whole log is explained, as text, with no request and nothing stored", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await expect(box(page)).toBeVisible();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const lines = log("host-example.log").trim().split("\n");
  await box(page).fill([...lines, "<img src=x> and nothing else"].join("\r\n"));
  await expect(page.getByRole("status")).toContainText(`${lines.length} of ${lines.length + 1} lines recognised`);
  await page.getByText("1 line is not in the index").click();
  await expect(page.locator(".unknown pre")).toHaveText("<img src=x> and nothing else");
  await box(page).fill(log("etcd-json.log"));
  await expect(found(page).filter({ hasText: "became leader at term" })).toHaveCount(1);
  await expectNoSidewaysScroll(page);
  expect([requests, await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))]).toEqual([[], "[{},{}]"]);
  await expectAccessible(page);
});

test("See it happen lands on the crate's line, and Back finds the paste as it was", async ({ page }) => {
  const line = "thread 'main' panicked at 'to_commit 4711 is out of range [last_index 0], raft_id: 3'";
  await box(page).fill(line);
  await press(found(page), "See it happen");
  await expect(quotation(page)).toContainText(/At this moment raft-rs panics on n\d:to_commit \d+ is out of range/);
  await press(transport(page), "Back");
  await expect(quotation(page)).not.toContainText("to_commit");
  await press(page, "Go to the moment of the log line");
  await expect(quotation(page)).toContainText("to_commit");
  await page.goBack();
  await expect(box(page)).toHaveValue(line);
});

test("a message with a run shows its line, and another program's is labelled as our equivalent", async ({ page }) => {
  const sighted = messageIndex().messages.filter(({ sighting }) => sighting);
  expect(sighted.length).toBeGreaterThan(80);
  // The native tests play the run of every message. The page treats all alike, so every sixth is enough here.
  const sample = sighted.filter((_, index) => index % 6 === 0);
  expect(new Set(sample.map(({ sighting }) => sighting.is_equivalent)).size).toBe(2);
  for (const { wordings, program, sighting } of sample) {
    await box(page).fill(wordings[0].replaceAll("...", "7"));
    await button(found(page).first(), sighting.is_equivalent ? "See our equivalent happen" : "See it happen").click();
    await expect(quotation(page).locator("code")).toHaveText(sighting.line);
    if (!program.includes("raft-rs")) await expect(quotation(page)).toContainText(`Our equivalent of “${wordings[0]}” from ${program}`);
    await page.goBack();
  }
});

test("a few words also search the glossary and the lessons", async ({ page }) => {
  await box(page).fill("joint configuration");
  await expect(page.getByRole("region", { name: "In the glossary" })).toContainText("joint configuration:");
  const step = page.getByRole("region", { name: "In the lessons" }).getByRole("link", { name: /^Step \d/ }).first();
  const number = Number((await step.textContent()).match(/\d+/)[0]);
  await step.click();
  await expectStep(page, number);
});

test("the playground leads back to the same place in a long paste", async ({ page }) => {
  await box(page).fill(log("etcd-json.log"));
  await expect(page.getByRole("status")).toContainText("lines recognised");
  const last = page.getByRole("button", { name: /^See .*happen$/ }).last();
  await last.click();
  await press(quotation(page), "Back to the log");
  await expect(last).toBeInViewport();
  await expect(last).toBeFocused();
});

test("a mebibyte of short lines is read, and an unknown line leads to similar ones", async ({ page }) => {
  await box(page).evaluate((area) => {
    area.value = `${"a short line\n".repeat(80_000)}slow fdatasync`;
    area.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await expect(page.getByRole("status")).toContainText("1 of 80001 lines");
  await box(page).fill("node-7 WARN heartbeat was not sent out on time by the leader");
  await expect(page.getByRole("region", { name: /similar words/ })).toContainText("leader failed to send out heartbeat on time");
});
