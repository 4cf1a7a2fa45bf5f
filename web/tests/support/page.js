// The parts of the page, and the things that tests do to them again and again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, expect } from "./fixtures.js";

const built = (path) => JSON.parse(readFileSync(join(DIST, path), "utf8"));
export const course = () => built("course.json");
export const lesson = (id) => built(`lessons/${id}.json`);

export const PHONE = { width: 375, height: 667 };
export const OPENING = ["cluster 3", "campaign 1", "settle"];

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const group = (page, name) => page.getByRole("group", { name, exact: true });
export const inspector = (page) => group(page, "Inspector");
export const lessonStep = (page) => group(page, "Lesson step");
export const node = (page, id) => group(page, "Cluster").getByRole("button", { name: new RegExp(`^n${id}\\b`) });
export const cells = (page, name) => group(page, "Logs").getByRole("button", { name });
export const inFlight = (page) => group(page, "Messages in flight").getByRole("button", { name: /^m\d+ / });
export const transport = (page) => page.locator(".transport");
export const timeline = (page) => page.getByRole("slider", { name: "Timeline" });
export const sentence = (page) => page.locator(".told");
export const fate = (page) => inspector(page).locator(".standing .fate");
export const verdict = (page) => inspector(page).locator(".verdict");
export const commandLine = (page) => page.getByRole("textbox", { name: "Command" });
/** The script's commands, without its comments and blank lines. */
export const scriptLines = (page) =>
  page.getByRole("list", { name: "Script", includeHidden: true }).locator("li", { hasText: /^[a-z]/ });

export async function openPlayground(page, site) {
  await page.goto(site.url);
  await button(page, "Just let me play").click();
}

/** Opens a step, counted from 1. */
export async function openLesson(page, site, id, step = 1) {
  await page.goto(`${site.url}#/lessons/${id}/${step}`);
  await expectStep(page, step);
}

export async function expectStep(page, step) {
  await expect(lessonStep(page).getByRole("heading")).toContainText(`Step ${step} of`);
}

export async function press(scope, ...names) {
  for (const name of names) await button(scope, name).click();
}

export const openTab = (page, name) => press(page.locator(".tabs"), name);

/** Selects a node, and presses these of its buttons. */
export async function onNode(page, id, ...names) {
  await node(page, id).click();
  await press(inspector(page), ...names);
}

export async function step(page, times = 1) {
  for (let done = 0; done < times; done++) await press(transport(page), "Step");
}

/** Presses Play, waits for `expectation` to pass, and pauses. */
export async function playUntil(page, expectation) {
  await page.getByRole("combobox", { name: "Speed" }).selectOption("10×");
  await press(transport(page), "Play");
  await expectation();
  await press(transport(page), "Pause");
}

/** Drags the timeline to its end, which cuts an animation short. */
export async function skipAnimation(page) {
  await timeline(page).evaluate((slider) => {
    slider.value = slider.max;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await expect(button(transport(page), "Play")).toBeVisible();
}

export async function type(page, line) {
  await commandLine(page).fill(line);
  await commandLine(page).press("Enter");
}

/** Replaces the run, through the script editor. */
export async function runScript(page, lines) {
  const editor = page.getByRole("textbox", { name: "Whole script" });
  await press(page, "Edit");
  await editor.fill(lines.join("\n"));
  await press(page, "Run script");
  await expect(editor).toBeHidden();
}

/** Reaches `target` with the Tab key alone. */
export async function tabTo(page, target, key = "Tab") {
  const element = await target.elementHandle();
  for (let presses = 0; presses < 150; presses++) {
    if (await element.evaluate((element) => element === element.ownerDocument.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} never reaches ${target}`);
}

export async function pressByKeyboard(page, target, key = "Tab") {
  await tabTo(page, target, key);
  await page.keyboard.press("Enter");
}

/** By how many pixels the page is wider and taller than the window. */
export const overflow = (page) =>
  page.locator("html").evaluate((html) => ({ x: html.scrollWidth - html.clientWidth, y: html.scrollHeight - html.clientHeight }));

export const expectNoSidewaysScroll = (page) => expect.poll(async () => (await overflow(page)).x, page.url()).toBe(0);
export const expectNoScroll = (page) => expect.poll(() => overflow(page), page.url()).toEqual({ x: 0, y: 0 });
