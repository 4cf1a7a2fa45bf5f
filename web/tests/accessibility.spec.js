import { expect, expectAccessible, test } from "./support/fixtures.js";
import {
  DIALOGS, OPENING, PHONE, TABS, VIEWS, button, cells, commandLine, group, inFlight, inspect, lesson, lessonStep, menu, node,
  openDialog, openLesson, openPlayground, openScript, openTab, press, runScript, skipAnimation, step, type,
} from "./support/page.js";

/** Leaves a ghost, an ignored change, a halted node, autopilot's rounds and messages in flight. */
const EVENTFUL = [
  "cluster 5", "campaign 1", "settle", "isolate 1", "propose 1 x=1", "campaign 2", "settle", "heal", "run 6",
  "conf 2 add-learner 6", "conf 2 add-learner 7", "settle", "wipe 5", "restart 5", "autopilot on", "run 12", "propose 2 x=2",
];
const UNSAFE = ["cluster 3", "isolate 3", "campaign 1", "settle", "wipe 2", "restart 2", "partition 1 | 2,3", "campaign 3", "settle"];
const CROWDED = ["cluster 15", "campaign 1", "settle", "propose 1 x=1", "settle", "crash 5", "isolate 9", "autopilot on", "run 12", "write x=2"];
const LAPTOP = { width: 1280, height: 720 };
const SCENES = [
  ["5 nodes at 1280 px", EVENTFUL, LAPTOP],
  ["15 nodes at 375 px", CROWDED, PHONE],
];

for (const colorScheme of ["light", "dark"]) {
  test.describe(`axe finds nothing in the ${colorScheme} theme`, () => {
    test.use({ colorScheme, reducedMotion: "reduce" });

    for (const [scene, script, viewport] of SCENES) {
      test.describe(`with ${scene}`, () => {
        test.use({ viewport });
        test.beforeEach(async ({ page, site }) => {
          await openPlayground(page, site);
          await runScript(page, script);
          await press(page, "Close the script");
        });

        test("in any view, and while presenting", async ({ page }) => {
          for (const view of VIEWS) {
            await openTab(page, view);
            await expectAccessible(page, view);
          }
          await openTab(page, "Lanes");
          await openTab(page, "Present");
          await expect(button(page, "Stop presenting")).toBeVisible();
          await expectAccessible(page, "presenting");
        });

        test("in a dropdown or a menu", async ({ page }) => {
          await press(page, "Faults");
          await expect(group(page, "Faults")).toBeVisible();
          await expectAccessible(page, "Faults");
          await page.keyboard.press("Escape");
          await node(page, 2).click();
          await expect(menu(page)).toBeVisible();
          await expectAccessible(page, "a node's menu");
        });

        test("on any tab of the inspector", async ({ page }) => {
          for (const tab of TABS) {
            await openTab(page, tab);
            await expectAccessible(page, tab);
          }
        });

        test("with a node, a message or an entry selected", async ({ page }) => {
          const parts = { n2: node(page, 2), n5: node(page, 5), message: inFlight(page).first(), entry: cells(page, /x=/).first() };
          for (const [name, part] of Object.entries(parts)) {
            await inspect(page, part);
            await expectAccessible(page, name);
          }
        });

        test("in any dialog", async ({ page }) => {
          for (const name of DIALOGS) {
            await openDialog(page, name);
            await expectAccessible(page, name);
            await page.keyboard.press("Escape");
          }
        });
      });
    }

    test("on a first visit, and when things go wrong", async ({ page, site }) => {
      await page.goto(site.playground);
      await press(page, "Why?");
      await expectAccessible(page);
      await runScript(page, UNSAFE);
      await page.getByRole("button", { name: /broken/ }).click();
      await type(page, "crsh 1");
      await commandLine(page).fill("crash ");
      await expectAccessible(page);
      await press(page, "Edit");
      await expectAccessible(page);
    });

    test("at the front door, and on the course, the message index and the glossary", async ({ page, site }) => {
      await openLesson(page, site, "who-leads");
      for (const [address, title] of [["start", "Raft keeps"], ["lessons", "one question at a time"], ["messages", "I saw this message"], ["glossary", "Glossary"]]) {
        await page.goto(`${site.url}#/${address}`);
        await expect(page.getByRole("heading", { level: 1 })).toContainText(title);
        await expectAccessible(page);
      }
    });

    test("in a lesson's task and prediction", async ({ page, site }) => {
      const { id, steps } = lesson("followers-cannot-veto");
      await openLesson(page, site, id, 2);
      await press(lessonStep(page), "entry", "Hint");
      await expectAccessible(page);
      await press(page, "Next step", steps[2].answers.find(({ right }) => !right).text);
      await skipAnimation(page);
      await expectAccessible(page);
    });

    test("in the script and in a lesson, on a phone", async ({ page, site }) => {
      await page.setViewportSize(PHONE);
      await openPlayground(page, site);
      await press(page, "Write x=1");
      await openScript(page);
      await expectAccessible(page);
      await openLesson(page, site, "followers-cannot-veto", 2);
      await expectAccessible(page);
    });
  });
}

test("the Theme button changes the theme, and a reload keeps it", async ({ page, site }) => {
  await openPlayground(page, site);
  const paper = () => page.locator(".lens").evaluate((lens) => lens.ownerDocument.defaultView.getComputedStyle(lens).backgroundColor);
  const light = await paper();
  await press(page, "Theme");
  await expect.poll(paper).not.toBe(light);
  const dark = await paper();
  await page.reload();
  await expect(button(page, "Theme")).toBeVisible();
  await expect.poll(paper).toBe(dark);
});

for (const [reducedMotion, moves] of [["no-preference", true], ["reduce", false]]) {
  test(`messages and timers ${moves ? "glide by default" : "keep still under reduced motion"}`, async ({ page, site }) => {
    await page.emulateMedia({ reducedMotion });
    await openPlayground(page, site);
    await runScript(page, [...OPENING, "propose 1 x=1"]);
    await step(page);
    const hasMotion = await page.locator(".lens").evaluate((lens) =>
      [...lens.querySelectorAll("*")]
        .map((element) => lens.ownerDocument.defaultView.getComputedStyle(element))
        .some((style) => style.animationName !== "none" || parseFloat(style.transitionDuration) > 0),
    );
    expect(hasMotion).toBe(moves);
  });
}
