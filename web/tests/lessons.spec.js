import { expect, test } from "./support/fixtures.js";
import {
  PHONE, button, cells, choose, course, expectNoScroll, expectNoSidewaysScroll, expectStep, fate, inspect, inspector, lesson, lessonStep, link,
  menu, node, openLesson, openPlayground, openScript, press, pressByKeyboard, rightAnswers, scriptLines, sentence, skipAnimation, stage, step,
  timeline, transport,
} from "./support/page.js";

const VETO = "followers-cannot-veto";

const verdict = (page, text) => lessonStep(page).getByText(text, { exact: true });
const rightAnswer = ({ answers }) => answers.find(({ right }) => right).text;
const card = (page, title) => page.getByRole("link", { name: title });

async function next(page, number) {
  await press(page, "Next step");
  await expectStep(page, number);
}

/** Does what a hint means by "Select n2 and press Crash". */
async function selectAndPress(page, id, name) {
  await node(page, id).click();
  await press(menu(page), name);
}

/** Whichever of the two is seen must not be covered by anything. */
async function expectInSightOrAnnounced(page, answer) {
  const isSeen = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  await expect.poll(async () => (await answer.evaluate(isSeen)) || page.getByText("More answers below").evaluate(isSeen)).toBe(true);
}

/** Goes through the lesson that is open, with "Show me" for its tasks. */
async function finish(page, { steps }, checkLayout) {
  for (const [nth, current] of steps.entries()) {
    if (nth > 0) await next(page, nth + 1);
    if (current.answers.length > 0) {
      await expectInSightOrAnnounced(page, lessonStep(page).locator(".answer").last());
      await choose(page, current, rightAnswers(current));
      await expect(verdict(page, "Right.")).toBeVisible();
    }
    if (current.task) {
      await expect(lessonStep(page).locator(".feedback")).toHaveCount(0);
      await press(lessonStep(page), "Show me");
    }
    await skipAnimation(page);
    if (current.task) await expect(verdict(page, "That is one way.")).toBeInViewport();
    await expect(button(transport(page), "Play")).toBeInViewport();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await checkLayout(page);
  }
}

test.use({ reducedMotion: "reduce" });

for (const [screen, viewport, checkLayout] of [
  ["1280x720", { width: 1280, height: 720 }, expectNoScroll],
  ["375 px", PHONE, expectNoSidewaysScroll],
]) {
  test(`every lesson and puzzle can be gone through at ${screen}`, async ({ page, site }) => {
    test.setTimeout(900_000);
    await page.setViewportSize(viewport);
    await page.goto(`${site.url}#/lessons`);
    for (const [kind, count] of [["lesson", 31], ["puzzle", 12]]) {
      const listings = course().lessons.filter(({ par }) => (par === null) === (kind === "lesson"));
      expect(listings).toHaveLength(count);
      await card(page, listings[0].title).click();
      for (const listing of listings) {
        await test.step(listing.title, async () => {
          await expect(page.locator(".lesson-title")).toHaveText(listing.title);
          await finish(page, lesson(listing.lesson), checkLayout);
          await link(page.locator(".lesson-nav"), listing === listings.at(-1) ? "Practice" : `Next ${kind}`).click();
        });
      }
    }
    await expect(card(page, "Only shown")).toHaveCount(12);
    await link(page, "Lessons").click();
    await expect(card(page, "only shown")).toHaveCount(31);
  });
}

test("a lesson is finished by real clicks, with no Show me", async ({ page, site }) => {
  const { title, steps } = lesson(VETO);
  const solveByPlaying = async () => {
    await expect(verdict(page, "Done.")).toHaveCount(0);
    await press(transport(page), "Play");
    await expect(verdict(page, "Done.")).toBeVisible();
  };
  await openLesson(page, site, VETO);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("10×");

  await next(page, 2);
  await selectAndPress(page, 2, "Reject appends");
  await selectAndPress(page, 3, "Reject appends");
  await press(page, "Write x=1");
  await solveByPlaying();

  await next(page, 3);
  await press(page, rightAnswer(steps[2]));
  await next(page, 4);
  await expect(inspector(page)).toContainText(/n2 and n3 reject the entry.*×2\d/);

  await next(page, 5);
  // The lesson's own solution uses n2: any way to the goal counts.
  await selectAndPress(page, 3, "Accept appends");
  await solveByPlaying();

  await next(page, 6);
  await selectAndPress(page, 3, "Campaign");
  await solveByPlaying();

  await next(page, 7);
  await press(page, rightAnswer(steps[6]));
  await next(page, 8);
  await link(page, "Lessons").click();
  await expect(card(page, title)).toContainText("Done");
});

test("a lesson is finished by keyboard alone", async ({ page, site }) => {
  const { title, steps } = lesson(VETO);
  const onNodeByKeys = async (id, name) => {
    await page.keyboard.press(String(id));
    await pressByKeyboard(page, button(inspector(page), name));
  };
  const solutions = {
    2: async () => {
      await onNodeByKeys(2, "Reject appends");
      await onNodeByKeys(3, "Reject appends");
      await pressByKeyboard(page, button(page, "Write x=1"), "Shift+Tab");
    },
    5: () => onNodeByKeys(2, "Accept appends"),
    6: () => onNodeByKeys(2, "Campaign"),
  };
  await openPlayground(page, site);
  await pressByKeyboard(page, link(page, "Lessons"));
  await pressByKeyboard(page, card(page, title));
  for (const [nth, current] of steps.entries()) {
    if (nth > 0) await pressByKeyboard(page, button(page, "Next step"), steps[nth - 1].task ? "Shift+Tab" : "Tab");
    await expectStep(page, nth + 1);
    if (current.answers.length > 0) await pressByKeyboard(page, button(page, rightAnswer(current)), "Shift+Tab");
    if (current.task) {
      await solutions[nth + 1]();
      for (let rounds = 0; rounds < 8; rounds++) await page.keyboard.press("ArrowRight");
      await expect(verdict(page, "Done.")).toBeVisible();
    }
  }
  await pressByKeyboard(page, link(page, "Lessons"), "Shift+Tab");
  await expect(card(page, title)).toContainText("Done");
});

test("a wrong prediction gets its own reply, and the run shows the truth", async ({ page, site }) => {
  await openLesson(page, site, VETO, 3);
  const wrong = lesson(VETO).steps[2].answers.filter(({ right }) => !right);
  const replies = wrong.map(({ reply }) => reply[0].paragraph.map(({ text }) => text).join(""));
  for (const [nth, reply] of replies.entries()) {
    await press(page, wrong[nth].text);
    await expect(verdict(page, "Not right.")).toBeVisible();
    await expect(lessonStep(page)).toContainText(reply);
    await expect(lessonStep(page)).not.toContainText(replies[1 - nth]);
  }
  await expect(lessonStep(page)).toContainText("The answer: Keep x=1");
  await expect(button(transport(page), "Pause")).toBeVisible();
});

test("a task has hints, Show me and Reset", async ({ page, site }) => {
  await openLesson(page, site, VETO, 2);
  const start = await timeline(page).inputValue();
  await press(page, "Hint");
  await page.reload();
  await expect(lessonStep(page).locator(".feedback")).toHaveCount(1);
  await press(page, "Show me");
  await expect(verdict(page, "That is one way.")).toBeVisible();
  await press(page, "Reset");
  await expect(verdict(page, "That is one way.")).toHaveCount(0);
  await expect(timeline(page)).toHaveValue(start);
});

test("steps, verdicts and sentences arrive in live regions that stay in place", async ({ page, site }) => {
  await openLesson(page, site, VETO);
  // A screen reader announces changes to a region that it knows, not a new region.
  const [steps, sentences] = [await lessonStep(page).elementHandle(), await sentence(page).elementHandle()];
  await next(page, 2);
  await press(page, "Write x=1");
  await expect.poll(() => sentences.textContent()).toContain("x=1");
  await next(page, 3);
  await press(page, rightAnswer(lesson(VETO).steps[2]));
  await skipAnimation(page);
  expect(await steps.textContent()).toMatch(/Step 3 of 8.*Right\./s);
  for (const region of [steps, sentences]) expect(await region.getAttribute("aria-live")).toBe("polite");
});

test("each step has an address, and the browser's Back and Forward work", async ({ page, site }) => {
  await page.goto(`${site.url}#/lessons`);
  await card(page, lesson(VETO).title).click();
  await next(page, 2);
  await next(page, 3);
  await expect(page).toHaveURL(`${site.url}lesson-${VETO}.html#3`);
  await page.goBack();
  await expectStep(page, 2);
  await page.goForward();
  await expectStep(page, 3);
  await page.reload();
  await expectStep(page, 3);
  for (const number of [2, 1]) {
    await page.goBack();
    await expectStep(page, number);
  }
  await page.goBack();
  await expect(page.getByRole("article")).toContainText("finished 0 of 31");
});

test("an address past the last step opens the last step", async ({ page, site }) => {
  await page.goto(`${site.url}#/lessons/${VETO}/99`);
  await expectStep(page, 8);
  await expect(page).toHaveURL(/#8$/);
});

for (const viewport of [{ width: 1280, height: 720 }, PHONE]) {
  test(`Previous and Next stay in one place at ${viewport.width} px`, async ({ page, site }) => {
    const places = () => Promise.all(["Previous step", "Next step"].map((name) => button(page, name).boundingBox()));
    await page.setViewportSize(viewport);
    await openLesson(page, site, VETO);
    const first = await places();
    for (let number = 2; number < 8; number++) {
      await next(page, number);
      expect(await places()).toEqual(first);
    }
    await press(page, "Previous step");
    await expectStep(page, 6);
  });
}

test("the reader can wander off and return", async ({ page, site }) => {
  await openLesson(page, site, VETO);
  const start = await timeline(page).inputValue();
  await selectAndPress(page, 1, "Crash");
  await step(page, 2);
  await expect(node(page, 1)).not.toHaveAccessibleName(/leader/);
  await press(page, "Return to the lesson");
  await expect(node(page, 1)).toHaveAccessibleName(/leader/);
  await expect(timeline(page)).toHaveValue(start);
});

test("a moment opens in the playground, and Back returns to its step", async ({ page, site }) => {
  await openLesson(page, site, VETO, 3);
  await press(page, "Open in the playground");
  await expect(page).toHaveURL(/#\/play$/);
  await openScript(page);
  await expect(scriptLines(page)).toContainText(["reject 2,3", "propose 1 x=1"]);
  await inspect(page, cells(page, /^x=1/));
  await expect(fate(page)).toHaveText("uncommitted");
  await page.goBack();
  await expectStep(page, 3);
});

test("an early lesson shows only the controls that it needs", async ({ page, site }) => {
  await openLesson(page, site, "who-leads", 5);
  await node(page, 2).click();
  await expect(menu(page).getByRole("button")).toHaveText(["Crash", "Campaign", "Tick"]);
  for (const name of ["Write x=1", "Faults", "Cluster", "Sequence"]) await expect(button(page, name)).toHaveCount(0);
});

test("a step highlights what it speaks of, and its terms lead to the glossary", async ({ page, site }) => {
  await openLesson(page, site, VETO);
  await expect(stage(page).locator(".highlighted")).toHaveCount(2);
  for (const id of [2, 3]) await expect(node(page, id)).toHaveClass(/highlighted/);
  await press(lessonStep(page), "leader");
  await expect(page.getByRole("status")).toContainText(course().glossary.find(({ title }) => title === "leader").text);
  await link(page, "Glossary").click();
  await expect(page.getByRole("heading", { name: /^leader$/i })).toBeInViewport();
});

test("on a phone, a definition opens in sight, and on its side the text and Play are both in view", async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await openLesson(page, site, "who-leads", 4);
  await lessonStep(page).locator("button.term").first().click();
  await expect(page.locator(".definition")).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: PHONE.height, height: PHONE.width });
  await skipAnimation(page);
  for (const part of [lessonStep(page).getByRole("heading"), button(transport(page), "Play")]) await expect(part).toBeInViewport();
  await expectNoScroll(page);
});

test("Play stops when nothing new happens, and the last step lists what was skipped", async ({ page, site }) => {
  await openLesson(page, site, VETO, 2);
  await press(transport(page), "Play");
  await expect(lessonStep(page)).toContainText("nothing new is happening");
  await expect(button(transport(page), "Play")).toBeVisible();
  await openLesson(page, site, VETO, 8);
  await press(lessonStep(page), `2. ${lesson(VETO).steps[1].title}`);
  await expectStep(page, 2);
});
