// Production builds by VitePress and by Vite, loaded directly.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stateIn, stateOf, test, unpackEmbed } from "./support/embedding.js";
import { ROOT, expect } from "./support/fixtures.js";

const build = (tool, cwd) => execFileSync(join(ROOT, "web/node_modules/.bin", tool), ["build"], { cwd, stdio: "pipe" });

test("VitePress keeps the whole page, and each widget shows its own run", async ({ page, startServer }, { outputDir }) => {
  cpSync(join(ROOT, "docs/examples/vitepress"), outputDir, { recursive: true });
  unpackEmbed(join(outputDir, "public/raftlens"));
  build("vitepress", outputDir);
  const server = await startServer({ "/project/": join(outputDir, ".vitepress/dist") });
  // fences.js then runs long before Vue does.
  await page.route("**/assets/index.md.*.js", async (route) => {
    await page.waitForFunction(() => customElements.get("raft-lens"));
    await route.continue();
  });
  await page.goto(`${server.origin}/project/`);
  const source = readFileSync(join(outputDir, "index.md"), "utf8");
  const scripts = [/```raft\n(.*?)```/s, /<pre>\n(.*?)<\/pre>/s].map((pattern) => pattern.exec(source)[1]);
  const widgets = page.locator("raft-lens");
  await expect(widgets).toHaveCount(2);
  for (const [nth, script] of scripts.entries()) expect(await stateIn(widgets.nth(nth))).toEqual(stateOf(script));
  await expect(page.getByText("This is the end of the page.")).toBeVisible();
  await page.getByRole("link", { name: "A lesson" }).click();
  await expect(widgets).toContainText(["A write that nobody likes"]);
  await expect(widgets).toHaveCount(1);
});

test("the first example of the docs works in Vite", async ({ page, startServer }, { outputDir }) => {
  const [, example] = /```html\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/embedding.md"), "utf8"));
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, "index.html"), `<!doctype html><title>Host</title>${example}`);
  unpackEmbed(join(outputDir, "public/raftlens"));
  build("vite", outputDir);
  await page.goto((await startServer({ "/": join(outputDir, "dist") })).origin);
  await expect(page.locator("raft-lens")).toContainText("A write that nobody likes");
});
