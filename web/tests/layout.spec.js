import { expect, test } from "./support/fixtures.js";
import {
  DIALOGS, OPENING, PHONE, TABS, VIEWS, cells, dialog, expectNoScroll, expectNoSidewaysScroll, group, inspector, link, node,
  onNode, openDialog, openPlayground, openTab, runScript,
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
    await onNode(page, 1);
    await expectNoScroll(page);
    await openTab(page, "Ring");
    for (let id = 1; id <= size; id++) await expect(node(page, id)).toBeInViewport({ ratio: 1 });
    await expect(cells(page, /./).last()).toBeInViewport({ ratio: 0.9 });
    for (const tab of [...VIEWS, ...TABS]) {
      await openTab(page, tab);
      await expectNoScroll(page);
      if (VIEWS.includes(tab)) await expectLegible(page);
    }
  });

  test(`${name} fit 375 px and are legible`, async ({ page, site }) => {
    await page.setViewportSize(PHONE);
    await openPlayground(page, site);
    await runScript(page, script);
    await expectNoSidewaysScroll(page);
    await onNode(page, 1);
    await expect(inspector(page)).toBeInViewport();
    await expectNoSidewaysScroll(page);
    for (const tab of [...TABS, ...VIEWS]) {
      await openTab(page, tab);
      await expectNoSidewaysScroll(page);
      if (VIEWS.includes(tab)) await expectLegible(page);
    }
  });
}

test("a long log shows its end, and scrolls back to its start", async ({ page, site }) => {
  await openPlayground(page, site);
  await runScript(page, [...OPENING, ...writes(200)]);
  await expect(cells(page, /x=200\b/).first()).toBeInViewport();
  await openTab(page, "Ring");
  await expect(cells(page, /x=200\b/).first()).toBeInViewport();
  await group(page, "Logs").hover();
  await page.mouse.wheel(-100_000, 0);
  await expect(cells(page, /x=1\b/).first()).toBeInViewport();
});

test("the first visit's offer fits both screens", async ({ page, site }) => {
  await page.goto(site.playground);
  await expect(node(page, 1)).toBeVisible();
  await expect(link(page, "Start the course")).toBeInViewport({ ratio: 1 });
  await expectNoScroll(page);
  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
});

test("the dialogs and the listings fit 375 px", async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await openPlayground(page, site);
  for (const name of DIALOGS) {
    await openDialog(page, name);
    expect(await dialog(page, name).evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
    await page.keyboard.press("Escape");
  }
  for (const [address, title] of [["lessons", "one question at a time"], ["messages", "I saw this message"], ["glossary", "Glossary"]]) {
    await page.goto(`${site.url}#/${address}`);
    await expect(page.getByRole("heading", { level: 1 })).toContainText(title);
    await expectNoSidewaysScroll(page);
  }
});
