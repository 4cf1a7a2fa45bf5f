import { expect, test } from "./support/fixtures.js";
import {
  OPENING, button, cells, commandLine, expectScript, fate, inFlight, inspector, menu, node, openPlayground, pressByKeyboard,
  scriptLines, sentence, tabTo, timeline, transport,
} from "./support/page.js";

test.beforeEach(({ page, site }) => openPlayground(page, site));

const openScriptByKeyboard = (page) => pressByKeyboard(page, button(page, "Script"));

test("Tab and Enter alone drop a message, and the focus is not lost with it", async ({ page }) => {
  await openScriptByKeyboard(page);
  await pressByKeyboard(page, button(page, "Write x=1"), "Shift+Tab");
  await pressByKeyboard(page, inFlight(page).last());
  await pressByKeyboard(page, button(menu(page), "Drop"));
  await expect(inFlight(page)).toHaveAccessibleName(/m13, n1 to n2/);
  await expect(scriptLines(page).last()).toHaveText("drop m14");
  await expect(sentence(page)).toContainText("The network drops n1's append to n3");
  await expect(page.locator(".lens:focus-within")).toHaveCount(1);
});

test("N picks a message, D drops it and no other, and with none picked M delivers the oldest", async ({ page }) => {
  await pressByKeyboard(page, button(page, "Write x=1"));
  for (const key of ["n", "n", "d", "d", "Escape", "m"]) await page.keyboard.press(key);
  await expectScript(page, [...OPENING, "write x=1", "drop m14", "deliver m13"]);
});

test("keys tick, step, play and pause", async ({ page }) => {
  await page.keyboard.press("t");
  await page.keyboard.press("ArrowRight");
  await expect(timeline(page)).toHaveAttribute("aria-valuetext", /tick 2$/);
  await page.keyboard.press("ArrowLeft");
  await expect(timeline(page)).toHaveAttribute("aria-valuetext", /tick 1$/);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await expect(button(transport(page), "Pause")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(button(transport(page), "Play")).toBeVisible();
  await openScriptByKeyboard(page);
  await expect(scriptLines(page).nth(OPENING.length)).toHaveText(/^tick/);
});

test("a digit selects a node, and Escape selects nothing", async ({ page }) => {
  await page.keyboard.press("2");
  await expect(inspector(page).getByRole("heading").first()).toHaveText("n2");
  await page.keyboard.press("Escape");
  await expect(inspector(page)).toContainText("Select a node");
});

test("nodes and log cells can be reached and selected", async ({ page }) => {
  await pressByKeyboard(page, button(page, "Write x=1"));
  await pressByKeyboard(page, node(page, 3));
  await pressByKeyboard(page, button(menu(page), "More"));
  await expect(inspector(page).getByRole("heading").first()).toHaveText("n3");
  await pressByKeyboard(page, cells(page, /x=1/), "Shift+Tab");
  await pressByKeyboard(page, button(menu(page), "More"));
  await expect(fate(page)).toHaveText("uncommitted");
});

test("typing in the console sets off no shortcut, and Tab can leave it", async ({ page }) => {
  await openScriptByKeyboard(page);
  await tabTo(page, commandLine(page));
  await page.keyboard.type("tick 2 ");
  await expect(commandLine(page)).toHaveValue("tick 2 ");
  await expect(scriptLines(page)).toHaveText(OPENING);
  await page.keyboard.press("Tab");
  await expect(button(page, "Run")).toBeFocused();
});

test("Escape closes a dialog, and the focus returns to its button", async ({ page }) => {
  await pressByKeyboard(page, button(page, "Help"));
  await expect(page.getByRole("dialog", { name: "Help" })).toContainText("Drop the selected message");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(button(page, "Help")).toBeFocused();
});
