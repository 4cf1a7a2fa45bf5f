// The HTML files that lessons and tools have of their own.
import { execFile } from "node:child_process";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { DIST, ROOT, expect, test } from "./support/fixtures.js";
import { PHONE, expectStep, lesson, link, node, pick, press } from "./support/page.js";

const TOOLS = ["course", "practice", "glossary", "logs", "timeouts", "rules", "messages", "embedding"];

test("each page has a title of its own, and keeps its address once it runs", async ({ page, site }) => {
  const files = readdirSync(DIST).filter((file) => file.endsWith(".html") && file !== "frame.html");
  const titles = files.map((file) => /<title>(.+?)<\/title><meta name="description" content=".{40}/.exec(readFileSync(join(DIST, file), "utf8"))[1]);
  expect(new Set(titles).size).toBeGreaterThanOrEqual(files.length - 1);
  for (const name of TOOLS) {
    await page.goto(`${site.url}${name}.html`);
    await expect(page.getByRole("button", { name: "Tools" })).toBeVisible();
    await expect(page.getByRole("heading", { level: 1 })).not.toHaveText(/Loading|Not found|Playground/);
    await expect(page).toHaveURL(new RegExp(`/${name}\\.html`));
  }
});

test("without scripts, the course leads to a lesson's whole text, and on to the glossary", async ({ browser, site }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  const { title, steps } = lesson("who-leads");
  await page.goto(site.url);
  await link(page, "Lessons").click();
  await link(page, title).click();
  await expect(page.locator(".stage svg").first()).toBeInViewport();
  await expect(page.getByRole("article").getByRole("heading", { level: 2 })).toHaveText(steps.map((step) => step.title));
  await link(page.getByRole("article"), "leader").first().click();
  await expect(page.getByRole("heading", { name: "leader", exact: true })).toBeInViewport();
  await page.close();
});

test("before the wasm arrives, the door moves", async ({ browser, site }) => {
  const page = await browser.newPage();
  await page.route("**/*.wasm", () => {});
  await page.goto(site.url, { waitUntil: "commit" });
  for (const nth of [0, 2]) await expect(page.locator(".reel > div").nth(nth)).toBeVisible();
  await expect(link(page, "I have an exam")).toBeInViewport();
  await page.close();
});

test("on a phone, Tools leads everywhere, and Back returns across the site's files", async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await page.goto(`${site.url}lesson-who-leads.html#3`);
  await expectStep(page, 3);
  for (const name of ["Could these logs exist?", "Playground"]) {
    await press(page, "Tools");
    await link(page.getByRole("group", { name: "Tools" }), name).click();
  }
  await expect(page).toHaveURL(`${site.url}index.html#/play`);
  await pick(page, "Messages", "Tick");
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Could these logs exist?");
  await page.goBack();
  await expectStep(page, 3);
  await expect(node(page, 1)).toBeVisible();
});

test("a build that is told its address gives each page a preview picture", async () => {
  const folder = test.info().outputPath("site");
  cpSync(DIST, folder, { recursive: true, filter: (file) => !file.endsWith(".html") || file.endsWith("lesson-who-leads.html") });
  await promisify(execFile)("node", [join(ROOT, "web/site/previews.js"), folder, "https://example.org/raft"]);
  const read = (file) => readFileSync(join(folder, file), "latin1");
  expect(read("lesson-who-leads.html")).toContain('<meta property="og:image" content="https://example.org/raft/lesson-who-leads.png">');
  expect(read("lesson-who-leads.png")).toMatch(/^.PNG/);
  expect(read("sitemap.xml")).toContain("<loc>https://example.org/raft/lesson-who-leads.html</loc>");
});
