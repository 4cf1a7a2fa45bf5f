// Drills, puzzles, and homework from its handout to its mark.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "./support/embedding.js";
import { ROOT, expect, expectAccessible, raftlens } from "./support/fixtures.js";
import {
  PHONE, button, caption, cells, choose, expectNoSidewaysScroll, expectStep, lesson, lessonStep, link, menu, node, openLesson, press, rightAnswers,
  skipAnimation, transport,
} from "./support/page.js";

const DRILLS = ["elections", "safe-entries", "possible-logs", "appends"].map((name) => `drill-${name}`);
const first = (id) => lesson(id).steps[0];
const question = (scope, number) => expect(lessonStep(scope).getByRole("heading")).toContainText(`Question ${number}`);

test.use({ reducedMotion: "reduce" });

for (const viewport of [{ width: 1280, height: 720 }, PHONE]) {
  test(`at ${viewport.width} px each drill is answered, keeps a score, and goes on to a question with its own link`, async ({ page, site }) => {
    await page.setViewportSize(viewport);
    for (const id of DRILLS) {
      await page.goto(`${site.url}#/practice`);
      await page.getByRole("link", { name: lesson(id).title }).click();
      await choose(page, first(id), rightAnswers(first(id)));
      await expect(lessonStep(page)).toContainText("Right.");
      await expectAccessible(page, id);
      await press(page, "Next step");
      await question(page, 2);
      await expect(page).toHaveURL(`${site.url}lesson-${id}.html#2`);
      const answers = await lessonStep(page).locator(".answer").allTextContents();
      await page.reload();
      await expect(lessonStep(page).locator(".answer")).toHaveText(answers);
      await expectNoSidewaysScroll(page);
    }
    await page.goto(`${site.url}#/practice`);
    await expect(page.getByRole("link", { name: "1 right of 1" })).toHaveCount(4);
    await expectAccessible(page, "practice");
  });
}

test("a wrong pick on the stage gets the run that removes that entry", async ({ page, site }) => {
  await openLesson(page, site, "drill-safe-entries");
  const { text } = first("drill-safe-entries").answers.find(({ right }) => !right);
  const entry = cells(page, new RegExp(text.replace(/ \d+$/, "$&\\b"), "i"));
  await entry.first().click();
  await expect(button(lessonStep(page), text)).toHaveAttribute("aria-pressed", "true");
  await press(page, "Check");
  await expect(lessonStep(page)).toContainText("Not right.");
  await lessonStep(page).locator("div.truth", { hasText: text }).getByRole("button", { name: "Show me why" }).click();
  await skipAnimation(page);
  await expect(caption(page)).toContainText("No log has");
  await press(page, "Return to the lesson");
  await expect(entry.first()).toBeVisible();
});

test("a widget has a drill, and tells its host of each answer", async ({ page, embed }) => {
  const widget = await embed('<raft-lens lesson="drill-elections"></raft-lens>');
  await page.evaluate(() => addEventListener("raftlens-answer", ({ detail }) => (globalThis.told ??= []).push(detail.lessonStep)));
  for (const number of [1, 2]) {
    await question(widget, number);
    await node(widget, 1).click();
    await press(widget, "Check", "Next step");
  }
  await expect.poll(() => page.evaluate(() => globalThis.told)).toEqual([1, 2]);
});

test("a handout is opened from its file and solved, and the link that it gives passes", async ({ page, site }, info) => {
  const homework = join(ROOT, "core/tests/core/lessons/homework.md");
  const buffer = Buffer.from(raftlens(["compile", "--handout", homework, "-o", "-"]));
  await page.goto(`${site.url}#/lessons`);
  await page.getByLabel("Open its .json file").setInputFiles({ name: "homework.handout.json", mimeType: "application/json", buffer });
  await choose(page, { takes_several: true }, ["n3"]);
  await expect(lessonStep(page)).toContainText("does not have the answer");
  await press(page, "Next step");
  await page.reload();
  await expectStep(page, 2);
  await expect(button(page, "Show me")).toHaveCount(0);
  await node(page, 3).click();
  await press(menu(page), "Crash");
  await press(page, "Write x=1");
  await press(transport(page), "Play");
  writeFileSync(info.outputPath("student.txt"), await page.getByRole("textbox", { name: "Hand in this link" }).inputValue());
  expect(raftlens(["mark", homework, info.outputPath("student.txt")])).toMatch(/^student +Commit with a node down +pass +2 +2$/m);
  await link(page, "Lessons").click();
  await expect(page.getByRole("article")).toContainText("finished 0 of");
});
