// Readers who do not do what the lesson expects.
import { test } from "./support/embedding.js";
import { expect } from "./support/fixtures.js";
import {
  PHONE, button, cells, choose, course, expectStep, inspect, inspector, lesson, lessonStep, link, menu, node, openLesson, press, rightAnswers, sentence, skipAnimation,
  stage, timeline, transport,
} from "./support/page.js";

const VETO = "followers-cannot-veto";
const done = (scope) => lessonStep(scope).getByText("Done.", { exact: true });

async function onLanes(page, id, name) {
  await node(page, id).click();
  await press(menu(page), name);
}

async function playToDone(page) {
  await press(transport(page), "Play");
  await expect(done(page)).toBeInViewport({ timeout: 30_000 });
}

test("every lesson is finished in a widget, which tells its host of each answer and task", async ({ page, embed }) => {
  test.setTimeout(600_000);
  await page.emulateMedia({ reducedMotion: "reduce" });
  const widget = await embed("<raft-lens></raft-lens>");
  await page.evaluate(() => {
    globalThis.told = [];
    for (const name of ["answer", "task"]) addEventListener(`raftlens-${name}`, ({ detail }) => globalThis.told.push(detail));
  });
  for (const { lesson: id } of course().lessons) {
    await widget.evaluate((element, id) => (element.setAttribute("lesson", id), element.ready), id);
    const expected = [];
    for (const [nth, step] of lesson(id).steps.entries()) {
      const { answers, task, outcome } = step;
      if (nth > 0) await press(widget, "Next step");
      await expectStep(widget, nth + 1);
      for (const { texts, right } of step.takes_several ? [{ texts: rightAnswers(step), right: true }] : answers.map(({ text, right }) => ({ texts: [text], right }))) {
        await choose(widget, step, texts);
        expected.push({ lesson: id, lessonStep: nth + 1, answer: texts.join("; "), right });
      }
      if (task) {
        await widget.evaluate((element, lines) => element.run(lines), outcome);
        await expect(done(widget)).toBeVisible();
        await expect(lessonStep(widget)).not.toContainText("does not describe");
        expected.push({ lesson: id, lessonStep: nth + 1, outcome: "solved" });
      }
    }
    expect(await page.evaluate(() => globalThis.told.splice(0))).toEqual(expected);
  }
});

test("a reader who acts at random in every step, goes back and reloads can always go on", async ({ page, site }) => {
  test.setTimeout(1_200_000);
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  // The button is pressed where it stands, since the stage may be moving under it.
  const pressAny = (parts) => parts.evaluateAll((all, roll) => all[roll % all.length]?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 })), below(9973));
  const moves = [
    () => pressAny(stage(page).locator(".handle")).then(() => pressAny(menu(page).getByRole("button"))),
    () => pressAny(stage(page).locator('.handle[data-subject^="n"]')).then(() => pressAny(menu(page).getByRole("button"))),
    () => pressAny(page.locator(".toolbar button")).then(() => pressAny(page.locator(".toolbar .menu button"))),
    () => pressAny(transport(page).getByRole("button")),
    () => pressAny(lessonStep(page).locator("button:not(.skipped *, .trials *)")),
    () => pressAny(inspector(page).getByRole("button")),
  ];
  for (const { lesson: id } of course().lessons) {
    const { steps } = lesson(id);
    await openLesson(page, site, id);
    for (const [nth, { answers, task }] of steps.entries()) {
      await test.step(`${id} ${nth + 1}`, async () => {
        for (let made = 0; made < 6; made++) await moves[below(moves.length)]();
        const upset = below(12);
        if (upset === 0) await page.reload();
        if (upset === 1) await link(page, "Lessons").click().then(() => page.goBack());
        if (upset === 2 && nth > 0) await page.goBack().then(() => expectStep(page, nth)).then(() => page.goForward());
        await expectStep(page, nth + 1);
        // Picks that were made at random would stay.
        if (steps[nth].takes_several) await page.reload();
        if (answers.length > 0) await choose(page, steps[nth], rightAnswers(steps[nth]));
        if (task) await press(lessonStep(page), "Show me");
        if (answers.length > 0 || task) {
          await skipAnimation(page);
          await expect(lessonStep(page)).toContainText(task ? "That is one way." : "Right.");
        }
        if (nth + 1 < steps.length) await press(page, "Next step").then(() => expectStep(page, nth + 2));
      });
    }
  }
});

test("an animation that the reader left goes on when Back returns to it", async ({ page, site }) => {
  await openLesson(page, site, VETO, 4);
  await link(page, "Lessons").click();
  await page.goBack();
  await expect(button(transport(page), "Pause")).toBeVisible();
  await expect(timeline(page)).toHaveValue(await timeline(page).getAttribute("max"), { timeout: 30_000 });
});

test("a double click on Hint shows no solution", async ({ page, site }) => {
  await openLesson(page, site, VETO, 5);
  const start = await timeline(page).getAttribute("max");
  for (let times = 0; times < 2; times++) await button(page, "Hint").dblclick({ force: true });
  await expect(timeline(page)).toHaveAttribute("max", start);
  await expect(lessonStep(page)).toContainText("Accept appends");
});

test("an impossible task says why, and goes back to when it was possible", async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await openLesson(page, site, VETO, 6);
  await onLanes(page, 2, "Accept appends");
  await press(transport(page), "Play");
  await expect(lessonStep(page).getByText("This can no longer be done")).toBeInViewport({ timeout: 30_000 });
  await expect(lessonStep(page)).toContainText("x=1 can no longer be overwritten");
  await press(page, "Go back to when it was possible");
  await expect(lessonStep(page)).not.toContainText("no longer");
  await onLanes(page, 2, "Campaign");
  await playToDone(page);
});

test("nothing explains what is to come until the reader has predicted it", async ({ page, site }) => {
  await openLesson(page, site, VETO, 3);
  await skipAnimation(page);
  await inspect(page, cells(page, /^x=1/));
  await expect(sentence(page)).toHaveText("The explanation waits for your prediction.");
  await expect(inspector(page)).not.toContainText("What can still happen");
  await expect(button(page, "Why is nothing happening?")).toHaveCount(0);
  await press(page, lesson(VETO).steps[2].answers[0].text);
  await expect(inspector(page)).toContainText("What can still happen");
  await expect(sentence(page)).toContainText("x=1");
});

test("the course tells solved, helped and shown apart, and a step says when it leaves the reader's run", async ({ page, site }) => {
  await openLesson(page, site, VETO, 2);
  await press(page, "Show me");
  await skipAnimation(page);
  await openLesson(page, site, VETO, 6);
  await onLanes(page, 3, "Campaign");
  await playToDone(page);
  await press(page, "Previous step", "Hint");
  await onLanes(page, 3, "Accept appends");
  await playToDone(page);
  await openLesson(page, site, VETO, 2);
  await press(page, "Next step");
  await expect(lessonStep(page)).toContainText("continues from the lesson's solution");
  await link(page, "Lessons").click();
  await page.reload();
  await expect(page.getByRole("link", { name: lesson(VETO).title })).toContainText("Tasks: 1 solved, 1 solved with help, 1 only shown");
});
