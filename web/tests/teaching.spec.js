// Chapters, the presenter, and the pictures that a teacher takes away.
import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/fixtures.js";
import {
  PHONE, button, caption, group, inspect, inspector, menu, node, openDialog, openLink, openPlayground, openTab, pick, press, sentence, stage, timeline,
} from "./support/page.js";

const TALK = "cluster 3 boot=empty; # An election; campaign 1; settle; run 9; # A write; write x=1; settle; # A crash; crash 1; run 2";
const stride = (page) => page.getByRole("combobox", { name: "How far one press goes" });

test("a script's comments are chapters, in a link, in Jump and on the timeline", async ({ page, site }) => {
  await openLink(page, site, TALK, "--chapter", "2");
  await expect(caption(sentence(page))).toHaveText("Chapter 2 of 3 A write");
  await pick(page, "Jump", "3. A crash");
  await expect(sentence(page)).toContainText("n1 crashes");
  await page.locator(".chapter-mark text", { hasText: "1" }).click();
  await expect(caption(sentence(page))).toHaveText("Chapter 1 of 3 An election");
});

test("the presenter steps by one step, past quiet steps or by chapter, and never past the end", async ({ page, site }) => {
  await openLink(page, site, TALK, "--chapter", "2");
  await press(page, "Present");
  await expect(button(page, "Faults")).toBeHidden();
  const size = await page.locator(".sentence").evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  expect(size).toBeGreaterThan(page.viewportSize().height / 25);
  await page.keyboard.press("PageDown");
  await expect(sentence(page)).toContainText("n2 and n3 store x=1");
  await page.keyboard.press("PageUp");
  await expect(sentence(page)).toContainText("n1 appends x=1");

  await stride(page).selectOption("Skip quiet steps");
  await stride(page).press("PageUp");
  await expect(timeline(page)).toHaveAttribute("aria-valuetext", /tick 0/);
  await stride(page).selectOption("By chapter");
  for (const title of ["A write", "A crash"]) {
    await page.keyboard.press("PageDown");
    await expect(caption(sentence(page))).toContainText(title);
  }
  const end = await timeline(page).getAttribute("max");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("PageDown");
  await expect(timeline(page)).toHaveValue(end);
  await expect(timeline(page)).toHaveAttribute("max", end);

  await node(page, 2).click();
  await press(menu(page), "More");
  await expect(inspector(page)).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(page, "the inspector while presenting");
  await page.keyboard.press("Escape");
  await expect(button(page, "Faults")).toBeVisible();
});

for (const size of [{ width: 1024, height: 768 }, { width: 1280, height: 720 }, { width: 1920, height: 1080 }]) {
  test(`at ${size.width}×${size.height} the presenter fits every step of Figure 7, with terms that can be read`, async ({ page, site }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.setViewportSize(size);
    await openLink(page, site, readFileSync("../core/scenarios/paper/figure-7.raft", "utf8").replaceAll("; ", ";"));
    await openTab(page, "Present");
    await timeline(page).press("Home");
    for (let left = Number(await timeline(page).getAttribute("max")); left > 0; left--) {
      await page.keyboard.press("PageDown");
      await expect.poll(() => page.locator(".narration").evaluate((words) => words.scrollHeight - words.clientHeight)).toBeLessThanOrEqual(0);
    }
    await expect(node(page, 7)).toBeInViewport({ ratio: 0.99 });
    const { height } = await stage(page).locator(".entry text").first().boundingBox();
    expect(height).toBeGreaterThan(size.height / 36);
  });
}

test("Share gives the animation with its captions, and a picture with no answers", async ({ page, site }) => {
  await openLink(page, site, TALK);
  await openDialog(page, "Share");
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, `${name} (.svg)`)]);
    return readFileSync(await download.path(), "utf8").split("</style>")[1];
  };
  expect(await saved("Animation")).toMatch(/An election.*A write.*n1 commits.*A crash/);
  const exam = await saved("Exam picture");
  expect([exam.includes(">x=1<"), exam.includes("commit")]).toEqual([true, false]);
});

test("on a phone, twins are shown one at a time", async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await openLink(page, site, "campaign 1; settle; write x=1; settle", "--twin", "pre-vote=on");
  await expect(node(page, 3)).toBeInViewport({ ratio: 0.99 });
  expect((await node(page, 3).boundingBox()).height).toBeGreaterThan(44);
  await press(page, "Its twin");
  await expect(group(page, "Its twin, with pre-vote=on").locator(".entry", { hasText: "x=1" })).toHaveCount(3);
  await expect(node(page, 3)).toBeHidden();
  await expectAccessible(page, "a twin on a phone");
});

test("the sentence, its reasons and the safety badge stay beside the inspector", async ({ page, site }) => {
  await openPlayground(page, site);
  await press(page, "Write x=1");
  await inspect(page, node(page, 2));
  await expect(page.getByText("✓ Safety holds")).toBeVisible();
  await press(page, "Close the inspector");
  await page.setViewportSize(PHONE);
  await inspect(page, node(page, 2));
  await inspector(page).getByRole("button").last().scrollIntoViewIfNeeded();
  for (const part of [sentence(page).locator(".headline"), button(page, "Why?")]) await expect(part).toBeInViewport({ ratio: 0.99 });
});
