import { expect, test } from "./support/fixtures.js";
import { PHONE, button, expectNoScroll, expectScript, expectStep, link, OPENING, openLesson, press } from "./support/page.js";

const ENTER = "Try it: what is Raft for?";
const picture = (page) => page.getByRole("img", { name: /Three machines/ });

for (const viewport of [{ width: 1280, height: 720 }, PHONE]) {
  test(`a first visit at ${viewport.width} px opens on a moving stage, and leads into the first lesson`, async ({ page, site }) => {
    await page.setViewportSize(viewport);
    await page.goto(site.url);
    await expect(picture(page)).toContainText("x=1");
    await expect(picture(page)).toContainText("down");
    await expectNoScroll(page);
    await expect(link(page, "All the lessons")).toBeInViewport();
    await expect(link(page, "Open the playground")).toBeInViewport();
    await link(page, ENTER).click();
    await expect(page).toHaveURL(/lesson-what-is-raft-for\.html#1$/);
    await expectStep(page, 1);
    await page.goBack();
    await expect(link(page, ENTER)).toBeVisible();
  });
}

test("the door's stage can be paused, and waits to be asked if motion is reduced", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(site.url);
  await press(page, "Play", "Pause");
  await expect(button(page, "Play")).toBeVisible();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test("a returning reader carries on in their lesson", async ({ page, site, context }) => {
  await openLesson(page, site, "who-leads");
  await press(page, "Next step");
  await expect(page).toHaveURL(/#2$/);
  const later = await context.newPage();
  await later.goto(site.url);
  await expect(later).toHaveURL(/lesson-who-leads\.html#2$/);
  await expectStep(later, 2);
  await link(later, "raftlens").click();
  await expect(link(later, ENTER)).toBeVisible();
});

test("a visitor with a stored run lands in it, one click from their lesson", async ({ page, site, context }) => {
  await page.goto(site.playground);
  await press(page, "Write x=1");
  await openLesson(page, site, "who-leads", 3);
  const later = await context.newPage();
  await later.goto(site.url);
  await expect(later).toHaveURL(site.playground);
  await expectScript(later, [...OPENING, "write x=1"]);
  await link(later, "Carry on with your lesson").click();
  await expectStep(later, 3);
});

test("a reader with only version 1 progress lands on the course", async ({ page, site }) => {
  await page.addInitScript(() => localStorage.setItem("raftlens.progress", "raftlens-progress 1\nwho-leads: 1,2,3,4,5,6,7,8\n"));
  await page.goto(site.url);
  await expect(page.getByRole("article")).toContainText("finished 1 of 31");
});
