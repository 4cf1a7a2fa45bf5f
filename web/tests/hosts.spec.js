// The example sites, built by the real tools.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { button, expectTheme, stateIn, stateOf, test, timeline, unpackEmbed } from "./support/embedding.js";
import { ROOT, expect } from "./support/fixtures.js";

const HOSTS = {
  mdbook: {
    pages: "src",
    build: ["build", "--dest-dir", "built"],
    nextPageKey: "ArrowRight",
    async switchTheme(page, theme) {
      await page.getByRole("button", { name: "Change theme" }).click();
      await page.getByRole("menuitem", { name: theme === "dark" ? "Navy" : "Light" }).click();
      await page.keyboard.press("Escape");
    },
  },
  mkdocs: {
    pages: "docs",
    build: ["build", "--strict", "--site-dir", "built"],
    nextPageKey: "n",
    switchTheme: (page, theme) => page.getByTitle(`Switch to ${theme} mode`).click(),
  },
};

for (const [tool, host] of Object.entries(HOSTS)) {
  test.describe(tool, () => {
    const example = join(ROOT, "docs/examples", tool);

    test.beforeEach(async ({ page, startServer }, { outputDir }) => {
      const server = await startServer({ "/project/": join(outputDir, "built") });
      const url = `${server.origin}/project/`;
      cpSync(example, outputDir, { recursive: true });
      unpackEmbed(join(outputDir, host.pages, "raftlens"));
      execFileSync(tool, host.build, { cwd: outputDir, env: { ...process.env, SITE_URL: url }, stdio: "pipe" });
      await page.goto(url);
    });

    test("a raft block becomes a widget that follows the theme switch", async ({ page }) => {
      const widget = page.locator("raft-lens");
      await expect(timeline(widget)).toHaveValue("12");
      await expect(page.locator("pre:visible")).toHaveText(["raftlens run rejected.raft"]);
      await expectTheme(widget, "light");
      for (const theme of ["dark", "light"]) {
        await host.switchTheme(page, theme);
        await expectTheme(widget, theme);
      }
      await widget.evaluate((element) => element.seek("end"));
      const [, script] = /```raft\n(.*?)```/s.exec(readFileSync(join(example, host.pages, "index.md"), "utf8"));
      expect(await stateIn(widget)).toEqual(stateOf(script));
    });

    test("keys step a focused widget, and otherwise turn the page", async ({ page }) => {
      const [widget, address] = [page.locator("raft-lens"), page.url()];
      await timeline(widget).press("Home");
      await button(widget, "Step").focus();
      for (const key of ["n", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
      await expect(timeline(widget)).toHaveValue("1");
      await timeline(widget).press("ArrowRight");
      await expect(timeline(widget)).toHaveValue("2");
      expect(page.url()).toBe(address);

      await page.getByText("Other code blocks").click();
      await page.keyboard.press(host.nextPageKey);
      await expect(page).toHaveURL(/guide\/lesson/);
      await expect(widget).toContainText("A write that nobody likes");
    });

    if (tool === "mkdocs") {
      test("widgets come and go with instant navigation", async ({ page }) => {
        const widget = page.locator("raft-lens");
        await expect(timeline(widget)).toHaveValue("12");
        await page.evaluate(() => (window.isSameDocument = true));
        await page.getByRole("link", { name: "A lesson" }).click();
        await expect(widget).toContainText("A write that nobody likes");
        await page.goBack();
        await expect(timeline(widget)).toHaveValue("12");
        await expect(widget).toHaveCount(1);
        expect(await page.evaluate(() => window.isSameDocument)).toBe(true);
      });
    }
  });
}
