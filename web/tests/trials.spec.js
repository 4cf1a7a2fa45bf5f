import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/fixtures.js";
import { PHONE, button, expectNoSidewaysScroll, node, openPlayground, savedScript, type } from "./support/page.js";

const slider = (page, name) => page.getByRole("slider", { name });
const rows = (page) => page.locator(".trials tbody tr");
const ended = (page, count) => expect(page.locator(".trials")).toContainText(`${count} trials.`, { timeout: 60_000 });
const median = async (row) => Number.parseInt(await row.getByRole("button").first().textContent());

for (const [screen, size] of Object.entries({ desktop: { width: 1280, height: 720 }, phone: PHONE })) {
  test(`on a ${screen}, a narrow range is pinned beside a wide one, shared, and its worst trial is watched`, async ({ page, site, context }) => {
    await page.setViewportSize(size);
    await page.goto(`${site.url}#/timeouts`);
    await button(page, "Pin this curve").click();
    for (let stop = 0; stop < 3; stop++) await slider(page, "Longest timeout").press("ArrowLeft");
    await expect(slider(page, "Longest timeout")).toHaveAttribute("aria-valuetext", "175 ms");
    await ended(page, 2000);
    await expect(rows(page).getByRole("rowheader")).toHaveText([/^150–300 ms/, /^150–175 ms/]);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page, "the chart");

    const other = await context.newPage();
    await other.goto(await page.getByRole("textbox", { name: "Link to this chart" }).inputValue());
    await ended(other, 2000);
    expect(await rows(other).allTextContents()).toEqual(await rows(page).allTextContents());
    await other.close();

    const worst = rows(page).last().getByRole("button").last();
    const millis = Number.parseInt(await worst.textContent());
    await worst.click();
    await expect(node(page, 5)).toBeVisible();
    expect(await savedScript(page)).toMatch(new RegExp(`timeouts=150\\.\\.175[^]*run ${millis}\\n$`));
    await page.goBack();
    await expect(rows(page)).toHaveCount(2);
  });
}

test("a dot opens its own trial, and the chart is saved with its curves", async ({ page, site }) => {
  await page.goto(`${site.url}#/timeouts/timeouts=12..24`);
  await ended(page, 1000);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as SVG").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("12–24 ms, 5 nodes");
  const dot = page.locator("[data-trial]").last();
  const seed = (await dot.getAttribute("data-trial")).split(" ")[1];
  await dot.click();
  await expect(node(page, 5)).toBeVisible();
  expect(await savedScript(page)).toContain(`seed=${seed} `);
});

test("the embedded chart has no masthead, and an address with a mistake names it", async ({ page, site }) => {
  await page.goto(`${site.url}#/timeouts/timeouts=fast`);
  await expect(page.getByRole("alert")).toContainText("timeouts=fast needs whole numbers");
  await button(page, "etcd's, in one room").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  const snippet = await page.getByRole("textbox", { name: "Embed it in a page" }).inputValue();
  await page.goto(snippet.match(/src="([^"]+)"/)[1]);
  await expect(page.getByRole("banner")).toHaveCount(0);
  await expect(rows(page)).toContainText("1000–2000 ms");
});

test("a run in the playground is tried over many seeds, beside other settings", async ({ page, site }) => {
  await openPlayground(page, site);
  await type(page, "crash 1");
  await button(page, "Cluster").click();
  await button(page, "Try many seeds…").click();
  await page.getByRole("textbox", { name: "Compare with" }).fill("timeouts=30..40");
  await button(page, "Try").click();
  await ended(page, 2000);
  expect(await median(rows(page).first())).toBeLessThan(25);
  expect(await median(rows(page).last())).toBeGreaterThan(29);
  await page.getByRole("textbox", { name: "Wait until" }).fill("leeders != none");
  await button(page, "Try").click();
  await expect(page.getByRole("alert")).toContainText("The claim cannot be read");
});
