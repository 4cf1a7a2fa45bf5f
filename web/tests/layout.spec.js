// How the page looks and loads: fit, legibility, themes, axe, motion and weight.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, expect, expectAccessible, test } from "./support/fixtures.js";
import {
  OPENING, PHONE, button, cells, commandLine, expectNoScroll, expectNoSidewaysScroll, group, inFlight, inspector, lesson, lessonStep,
  node, openLesson, openPlayground, openTab, press, runScript, skipAnimation, step, type,
} from "./support/page.js";

/** In pixels on the screen, after a figure has been scaled to fit. */
const SMALLEST_TEXT = 9;

const writes = (count) => Array.from({ length: count }, (_, nth) => [`propose 1 x=${nth + 1}`, "settle"]).flat();
const busyCluster = (size) => [`cluster ${size}`, "campaign 1", "settle", ...writes(3), "propose 1 y=1"];
const RUNS = [
  ["3 nodes", 3, busyCluster(3)],
  ["5 nodes", 5, busyCluster(5)],
  ["9 nodes", 9, busyCluster(9)],
  ["200 entries", 3, [...OPENING, ...writes(200)]],
];

async function expectLegible(page) {
  const tooSmall = await page.locator(".lens").evaluate((lens, smallest) => {
    const hasText = (element) => [...element.childNodes].some((child) => child.nodeName === "#text" && child.data.trim());
    const sizeOf = (element) =>
      parseFloat(lens.ownerDocument.defaultView.getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    return [...lens.querySelectorAll("*")]
      .filter((element) => hasText(element) && element.getBoundingClientRect().width > 1 && sizeOf(element) < smallest)
      .map((element) => `${element.textContent}: ${sizeOf(element).toFixed(1)} px`);
  }, SMALLEST_TEXT);
  expect.soft(tooSmall).toEqual([]);
}

for (const [name, size, script] of RUNS) {
  test(`${name} fit 1280x720 and are legible`, async ({ page, site }) => {
    await openPlayground(page, site);
    await runScript(page, script);
    await expectNoScroll(page);
    await expectLegible(page);
    for (let id = 1; id <= size; id++) await expect(node(page, id)).toBeInViewport({ ratio: 1 });
    await expect(cells(page, /./).last()).toBeInViewport({ ratio: 0.9 });
    await node(page, 1).click();
    await expectNoScroll(page);
    for (const tab of ["Sequence", "Story", "Network", "Members", "Autopilot", "Safety"]) {
      await openTab(page, tab);
      await expectNoScroll(page);
      if (tab === "Sequence") await expectLegible(page);
    }
  });

  test(`${name} fit 375 px and are legible`, async ({ page, site }) => {
    await page.setViewportSize(PHONE);
    await openPlayground(page, site);
    await openTab(page, "Script");
    await runScript(page, script);
    await expectNoSidewaysScroll(page);
    await node(page, 1).click();
    await expect(inspector(page)).toBeVisible();
    await expectNoSidewaysScroll(page);
    for (const tab of ["Network", "Members", "Autopilot", "Safety", "Logs", "Story", "Sequence"]) {
      await openTab(page, tab);
      await expectNoSidewaysScroll(page);
      if (tab === "Logs" || tab === "Sequence") await expectLegible(page);
    }
  });
}

test("a long log shows its end, and scrolls back to its start", async ({ page, site }) => {
  await openPlayground(page, site);
  await runScript(page, [...OPENING, ...writes(200)]);
  await expect(cells(page, /x=200\b/).first()).toBeInViewport();
  await group(page, "Logs").hover();
  await page.mouse.wheel(-100_000, 0);
  await expect(cells(page, /x=1\b/).first()).toBeInViewport();
});

test("the first visit's offer fits both screens", async ({ page, site }) => {
  await page.goto(site.url);
  await expect(node(page, 1)).toBeVisible();
  await expectNoScroll(page);
  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
});

test("the dialogs and the listings fit 375 px", async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await openPlayground(page, site);
  for (const name of ["Help", "Share"]) {
    await press(page, name);
    expect(await page.getByRole("dialog", { name }).evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
    await page.keyboard.press("Escape");
  }
  for (const [address, title] of [["lessons", "one question at a time"], ["messages", "I saw this message"], ["glossary", "Glossary"]]) {
    await page.goto(`${site.url}#/${address}`);
    await expect(page.getByRole("heading", { level: 1 })).toContainText(title);
    await expectNoSidewaysScroll(page);
  }
});

/** Leaves a ghost, an ignored change, a halted node, autopilot's rounds and messages in flight. */
const EVENTFUL = [
  "cluster 5", "campaign 1", "settle", "isolate 1", "propose 1 x=1", "campaign 2", "settle", "heal", "run 6",
  "conf 2 add-learner 6", "conf 2 add-learner 7", "settle", "wipe 5", "restart 5", "autopilot on", "run 12", "propose 2 x=2",
];
const UNSAFE = ["cluster 3", "isolate 3", "campaign 1", "settle", "wipe 2", "restart 2", "partition 1 | 2,3", "campaign 3", "settle"];

for (const colorScheme of ["light", "dark"]) {
  test.describe(`axe finds nothing in the ${colorScheme} theme`, () => {
    test.use({ colorScheme, reducedMotion: "reduce" });

    test("on any tab", async ({ page, site }) => {
      await openPlayground(page, site);
      await runScript(page, EVENTFUL);
      for (const tabs of [["Cluster", "Inspect"], ["Sequence", "Network"], ["Story", "Members"], ["Cluster", "Autopilot"], ["Safety"]]) {
        for (const tab of tabs) await openTab(page, tab);
        await expectAccessible(page);
      }
    });

    test("with a node, a message or an entry selected", async ({ page, site }) => {
      await openPlayground(page, site);
      await runScript(page, EVENTFUL);
      for (const subject of [node(page, 2), node(page, 5), inFlight(page).first(), cells(page, /x=1/).first()]) {
        await subject.click();
        await expectAccessible(page);
      }
    });

    test("on a first visit, in the dialogs, and when things go wrong", async ({ page, site }) => {
      await page.goto(site.url);
      await press(page, "Why?");
      await expectAccessible(page);
      for (const name of ["Help", "Share"]) {
        await press(page, name);
        await expect(page.getByRole("dialog", { name })).toBeVisible();
        await expectAccessible(page);
        await page.keyboard.press("Escape");
      }
      await runScript(page, UNSAFE);
      await page.getByRole("button", { name: /broken/ }).click();
      await type(page, "crsh 1");
      await commandLine(page).fill("crash ");
      await expectAccessible(page);
      await press(page, "Edit");
      await expectAccessible(page);
    });

    test("on the course, the message index and the glossary", async ({ page, site }) => {
      await openLesson(page, site, "who-leads");
      for (const [address, title] of [["lessons", "one question at a time"], ["messages", "I saw this message"], ["glossary", "Glossary"]]) {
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

    test("on a phone", async ({ page, site }) => {
      await page.setViewportSize(PHONE);
      await openPlayground(page, site);
      await press(page, "Write x=1");
      for (const tab of ["Logs", "Inspector", "Script"]) {
        await openTab(page, tab);
        await expectAccessible(page);
      }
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

const MOST_BYTES = 450_000;

test("the first load is at most 450 KB gzipped", async ({ page, site }) => {
  // A headless browser does not ask for the icon, but a reader's does.
  const files = new Set(["icon.svg"]);
  page.on("request", (request) => files.add(request.url().replace(site.url, "") || "index.html"));
  await page.goto(site.url, { waitUntil: "networkidle" });
  await expect(node(page, 1)).toBeVisible();

  const sizes = [...files].map((file) => [file, gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length]);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  expect([...files]).toContain("raftlens-web_bg.wasm");
  expect(total, sizes.map(([file, size]) => `${file} ${size}`).join(", ")).toBeLessThanOrEqual(MOST_BYTES);
});
