// The parts of the page, and the things that tests do to them again and again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, expect, raftlens } from "./fixtures.js";

const built = (path) => JSON.parse(readFileSync(join(DIST, path), "utf8"));
export const course = () => built("course.json");
export const messageIndex = () => built("messages.json");
export const lesson = (id) => built(`lessons/${id}.json`);

export const PHONE = { width: 375, height: 667 };
export const OPENING = ["cluster 3 boot=empty", "campaign 1", "settle"];
export const VIEWS = ["Lanes", "Ring", "Sequence", "Story"];
export const TABS = ["Inspect", "Network", "Members", "Clients", "Autopilot", "Safety", "Rules", "Twin"];
export const DIALOGS = ["Examples", "Runs", "Share", "Help", "New cluster"];

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const group = (page, name) => page.getByRole("group", { name, exact: true });
export const inspector = (page) => group(page, "Inspector");
export const lessonStep = (page) => group(page, "Lesson step");
export const stage = (page) => group(page, "Stage");
export const node = (page, id) => stage(page).getByRole("button").and(page.locator(`[data-subject="n${id}"]`));
/** Log entries, each of which the lanes name once, and the grid of the other views once for each node. */
export const cells = (page, name) => stage(page).getByRole("button", { name }).and(page.locator('[data-subject^="e"]'));
/** On the lanes or, in the other views, in the list of them. */
export const inFlight = (page) => stage(page).getByRole("button", { name: /\bm\d+\b/ }).and(page.locator(".handle, .chip"));
/** The menu that a click on the lanes opens. */
export const menu = (page) => page.getByRole("group", { name: /^Actions for / });
export const dialog = (page, name) => page.getByRole("dialog", { name, exact: true });
export const transport = (page) => page.locator(".transport");
export const timeline = (page) => page.getByRole("slider", { name: "Timeline" });
export const sentence = (page) => page.locator(".told");
/** The pictures have SVG labels of the same class. */
export const caption = (scope) => scope.locator(".caption:not(text)");
export const fate = (page) => inspector(page).locator(".standing .fate");
export const verdict = (page) => inspector(page).locator(".verdict");
export const commandLine = (page) => page.getByRole("textbox", { name: "Command" });
export const editor = (page) => page.getByRole("textbox", { name: "Whole script" });
/** The script's commands, without its comments and blank lines. There are none until `openScript`. */
export const scriptLines = (page) =>
  page.getByRole("list", { name: "Script", includeHidden: true }).locator("li", { hasText: /^[a-z]/ });

export async function openPlayground(page, site) {
  await page.goto(site.playground);
  // The page sets its title once it is listening for keys.
  await expect(page).toHaveTitle(/^Playground/);
}

export const openLink = (page, site, script, ...flags) =>
  page.goto(raftlens(["link", "--base", site.url, ...flags, "-"], script.replaceAll("; ", "\n")).trim());

/** Opens the script pane, unless it is open. */
export async function openScript(page) {
  await expect(page.locator(".script").or(button(page, "Script")).or(button(page, "View")).first()).toBeVisible();
  if (!(await page.locator(".script").isVisible())) await pressAmongViews(page, "Script");
  await expect(page.locator(".script")).toBeVisible();
}

export async function expectScript(page, lines) {
  await openScript(page);
  await expect(scriptLines(page)).toHaveText(lines);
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

/** Presses each of `names` in a dropdown: Faults, Messages, Cluster, Jump or View. */
export async function pick(page, dropdown, ...names) {
  for (const name of names) {
    await button(page, dropdown).click();
    await press(group(page, dropdown), name);
  }
}

/** A narrow screen has the views in a dropdown. */
async function pressAmongViews(page, name) {
  const tab = button(page.locator(".views"), name);
  await expect(tab.or(button(page, "View"))).toBeVisible();
  await ((await tab.isVisible()) ? tab.click() : pick(page, "View", name));
}

/** Shows a view of the stage, the script, the presenter's screen, or a tab of the inspector. */
export async function openTab(page, name) {
  if (name === "Script") return openScript(page);
  if ([...VIEWS, "Present"].includes(name)) return pressAmongViews(page, name);
  await ((await inspector(page).isVisible()) ? press(page.locator(".inspector .tabs"), name) : pick(page, "Cluster", name));
  await expect(inspector(page)).toBeVisible();
}

/** Opens the inspector on a part of the stage. On the lanes, that is by way of its menu. */
export async function inspect(page, part) {
  const hasMenu = await part.evaluate((element) => element.matches(".handle"));
  await part.click();
  if (hasMenu) await press(menu(page), "More");
  await expect(inspector(page)).toBeVisible();
}

/** Inspects a node, and presses these of its buttons. */
export async function onNode(page, id, ...names) {
  await inspect(page, node(page, id));
  await press(inspector(page), ...names);
}

export async function openDialog(page, name) {
  await (name === "New cluster" ? pick(page, "Cluster", "New cluster…") : press(page, name));
  await expect(dialog(page, name)).toBeVisible();
}

/** Replaces the run with a cluster of this size, which n1 leads. */
export async function newCluster(page, size) {
  await openDialog(page, "New cluster");
  await dialog(page, "New cluster").getByRole("textbox", { name: "Nodes" }).fill(String(size));
  await page.getByRole("combobox", { name: "Begin" }).selectOption("with n1 elected");
  await press(page, "Start it");
}

/** Opens the run of this name from the shelf. */
export async function openRun(page, name) {
  await press(page, "Runs");
  await press(group(dialog(page, "Runs"), name), "Open");
}

/** The script that the shelf holds for the run on the screen, without any twin's. */
export async function savedScript(page) {
  const moment = await page.evaluate(() => localStorage.getItem(sessionStorage.getItem("raftlens.open"))?.replace(/^(.*\n){3}/, ""));
  const [header, twinBytes = 0] = /^(?:twin (\d+) .*|no twin)\n/.exec(moment) ?? [];
  return header ? Buffer.from(moment.slice(header.length)).subarray(Number(twinBytes)).toString() : moment;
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
  // A lesson on a narrow screen hides the slider.
  await page.getByRole("slider", { name: "Timeline", includeHidden: true }).evaluate((slider) => {
    slider.value = slider.max;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await expect(button(transport(page), "Play")).toBeVisible();
}

export async function type(page, line) {
  await openScript(page);
  await commandLine(page).fill(line);
  await commandLine(page).press("Enter");
}

/** Replaces the run, through the script editor. */
export async function runScript(page, lines) {
  await openScript(page);
  await press(page, "Edit");
  await editor(page).fill(lines.join("\n"));
  await press(page, "Run script");
  await expect(editor(page)).toBeHidden();
}

/** Reaches `target` with the Tab key alone. */
export async function tabTo(page, target, key = "Tab") {
  for (let presses = 0; presses < 150; presses++) {
    if (await target.evaluate((element) => element === element.ownerDocument.activeElement)) return;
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

/** Chooses these answers of a step, by their texts. */
export async function choose(scope, { takes_several }, texts) {
  // Once one is chosen, their names gain a tick or a cross.
  for (const text of texts) await lessonStep(scope).locator(".answer").and(scope.getByText(text, { exact: true })).click();
  if (takes_several) await press(lessonStep(scope), "Check");
}

export const rightAnswers = ({ answers }) => answers.filter(({ right }) => right).map(({ text }) => text);
