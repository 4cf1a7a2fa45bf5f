import { expect, expectAccessible, test } from "./support/fixtures.js";
import {
  OPENING, PHONE, button, cells, expectScript, fate, inspect, inspector, menu, node, onNode, openLesson, openPlayground, pick,
  press, sentence, skipAnimation, step, verdict,
} from "./support/page.js";

async function rejectAWrite(page, site) {
  await openPlayground(page, site);
  await pick(page, "Faults", "Make every follower reject");
  await press(page, "Write x=1");
  await step(page, 3);
  await inspect(page, cells(page, /x=1/));
  await expect(verdict(page)).toHaveText("open");
}

const REAL_RUN = [...OPENING, "reject 2,3", "write x=1", "run 3"];

test("both futures of a rejected write play, narrated, each with one click back", async ({ page, site }) => {
  await rejectAWrite(page, site);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("3×");
  for (const [watch, ending, life] of [
    ["Watch it commit", "committed", /n1 commits x=1/],
    ["Watch it be overwritten", "overwritten", /overwrites the entry on n1/],
  ]) {
    await press(page, watch);
    await expect(page.locator(".preview")).toContainText(`A possible future, in which x=1 is ${ending}`);
    await expect(fate(page)).toHaveText(ending);
    await expect(inspector(page)).toContainText(life);
    await expect(inspector(page)).toContainText("Point of no return");
    await expect(sentence(page)).not.toContainText("rejects");
    await expectAccessible(page);
    await press(page, "Back to the present");
    await expect(verdict(page)).toHaveText("open");
    await expectScript(page, REAL_RUN);
  }
});

test("a future that the reader takes over no longer promises its ending", async ({ page, site }) => {
  await rejectAWrite(page, site);
  await press(page, "Watch it commit");
  await onNode(page, 1, "Crash");
  await expect(page.locator(".preview")).toContainText("you are now steering");
});

test("on a phone, a future comes into view with its way back", async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await openPlayground(page, site);
  await press(page, "Write x=1");
  await cells(page, /x=1/).click();
  await press(menu(page), "Watch it be overwritten");
  await expect(node(page, 1)).toBeInViewport();
  await expect(button(page, "Back to the present")).toBeInViewport();
});

test("a reload during a future returns to the real run", async ({ page, site }) => {
  await rejectAWrite(page, site);
  await press(page, "Watch it be overwritten");
  await skipAnimation(page);
  await page.reload();
  await expectScript(page, REAL_RUN);
});

test("a write is safe, and past its point of no return, before it commits", async ({ page, site }) => {
  await openPlayground(page, site);
  await press(page, "Write x=1");
  await step(page);
  await inspect(page, cells(page, /x=1/));
  await expect(fate(page)).toHaveText("uncommitted");
  await expect(verdict(page)).toHaveText("safe");
  await expect(button(page, "Watch it be overwritten")).toHaveCount(0);
  await step(page);
  await expect(inspector(page).locator(".life")).toContainText(/stores? the entry.*Point of no return.*n1 commits x=1/s);
});

test("the table says who could win, and with whose votes", async ({ page, site }) => {
  await rejectAWrite(page, site);
  await page.getByText("Who could win an election now").click();
  await expect(inspector(page).getByRole("row", { name: /^n2/ }).getByRole("cell")).toHaveText(["n2", "no", "n2 and n3", "✓ yes"]);
  await onNode(page, 1);
  await expect(verdict(page)).toHaveCount(0);
});

test("watching a future does not solve a lesson's task", async ({ page, site }) => {
  await openLesson(page, site, "followers-cannot-veto", 5);
  await inspect(page, cells(page, /x=1/));
  await press(inspector(page), "Watch it commit");
  await skipAnimation(page);
  await expect(fate(page)).toHaveText("committed");
  await expect(page.getByText("Done.", { exact: true })).toHaveCount(0);
});
