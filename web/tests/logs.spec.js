import { expect, expectAccessible, test } from "./support/fixtures.js";
import { PHONE, button, caption, cells, expectNoSidewaysScroll, inspector, link, node, openPlayground, pick, press, pressByKeyboard, savedScript, sentence, tabTo, timeline, type } from "./support/page.js";

const FIGURE_7 = [
  "1 1 1 4 4 5 5 6 6 6",
  "1 1 1 4 4 5 5 6 6",
  "1 1 1 4",
  "1 1 1 4 4 5 5 6 6 6 6",
  "1 1 1 4 4 5 5 6 6 6 7 7",
  "1 1 1 4 4 4 4",
  "1 1 1 2 2 2 3 3 3 3 3",
];
const field = (page, server, index) => page.getByRole("textbox", { name: `S${server}, index ${index}`, exact: true });
const verdict = (page) => page.locator(".verdict");
const asText = (page) => page.getByRole("textbox", { name: /^The logs as text/ });

for (const [screen, size] of Object.entries({ desktop: { width: 1280, height: 720 }, phone: PHONE })) {
  test(`by keyboard on a ${screen}, Figure 7 is typed, watched, made impossible and shared`, async ({ page, site, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.setViewportSize(size);
    await page.goto(`${site.url}#/logs`);
    await pressByKeyboard(page, link(page, "Five empty logs"));
    await pressByKeyboard(page, button(page, "Add a server"));
    await page.keyboard.press("Enter");
    await tabTo(page, field(page, 1, 1), "Shift+Tab");
    await page.keyboard.type(FIGURE_7.join("\n"), { delay: 30 });
    await expect(page.getByRole("heading", { name: "Who could win now: S1, S2, S4 and S5" })).toBeVisible();
    await expect(page.getByRole("row", { name: /^S2 S2, S3, S6 and S7 ✓ yes$/ })).toBeVisible();
    await expect(page.getByRole("heading", { name: "Safe: up to index 9 of term 6" })).toBeVisible();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page, "possible logs");

    await pressByKeyboard(page, button(page, "Watch how"));
    await expect(caption(page)).toContainText("Term 1");
    await expect(button(page, "Pause")).toBeVisible();
    await timeline(page).press("End");
    await expect(cells(page, /index 12, term 7.* on S5$/)).toBeVisible();

    await page.goBack();
    await tabTo(page, field(page, 3, 1));
    for (let index = 1; index < 4; index++) await page.keyboard.press("ArrowRight");
    await page.keyboard.type("3");
    await expect(verdict(page)).toContainText("These logs are impossible");
    await expect(field(page, 3, 4)).toHaveAttribute("aria-invalid", "true");
    await expect(page.locator("[aria-invalid]")).toHaveCount(2);
    await expectAccessible(page, "impossible logs");

    await pressByKeyboard(page, button(page, "Copy link"));
    const other = await context.newPage();
    await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
    await expect(verdict(other)).toHaveText(await verdict(page).textContent());
    await expect(field(other, 3, 4)).toHaveValue("3");
  });
}

test("a term of two digits stays in one cell while the grid grows", async ({ page, site }) => {
  await page.goto(`${site.url}#/logs/1,1,1,1/1`);
  await field(page, 1, 5).focus();
  await page.keyboard.type("12");
  await expect(page).toHaveURL(/logs\.html#1,1,1,1,12\/1$/);
});

test("pasted rows fill the grid, a mistake is named, and an entry that is not safe is removed", async ({ page, site }) => {
  await page.goto(`${site.url}#/logs`);
  await asText(page).fill("S1: 1 1 x");
  await expect(verdict(page)).toContainText("x");
  await expect(button(page, "Watch how")).toBeHidden();
  await asText(page).fill("S1: 1 1 3\nS2: 1, 4\nS3: 1,4\nS4: 2\nS5: -");
  await expect(field(page, 2, 2)).toHaveValue("4");
  await expect(page).toHaveURL(/logs\.html#1,1,3\/1,4\/1,4\/2\/none$/);
  await press(page, "Index 1, term 1");
  await timeline(page).press("End");
  await expect(cells(page, /index 1, term 2.* on S1, S2, S3, S4 and S5$/)).toBeVisible();
});

test("any run can take the paper's names, and shows who could win", async ({ page, site }) => {
  await openPlayground(page, site);
  await type(page, "crash 2");
  await pick(page, "Cluster", "Use the paper's names");
  await expect(node(page, 2)).toHaveAccessibleName(/^S2/);
  await expect(sentence(page)).toContainText("S2 crashes");
  await expect.poll(() => savedScript(page)).toContain("names=paper");
  await pick(page, "Cluster", "Who could win?");
  await expect(inspector(page).getByRole("row", { name: /^S3 index 1, term 1 S1, S2 and S3 ✓ yes$/ })).toBeVisible();
});

test("a clause of Figure 2 plays where it is written", async ({ page, site }) => {
  await page.goto(`${site.url}#/rules`);
  await button(page, "Watch it act").first().click();
  await expect(page.locator(".clause-run .told")).toContainText("S");
  await expectAccessible(page, "a clause's run");
});
