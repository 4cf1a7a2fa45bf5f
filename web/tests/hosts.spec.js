// The example sites, built by the real tools.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ELECTED, button, expectTheme, fragmentOf, stateIn, stateOf, test, timeline, unpackEmbed } from "./support/embedding.js";
import { ROOT, expect } from "./support/fixtures.js";
import { PHONE, expectNoSidewaysScroll, group, openDialog } from "./support/page.js";

const HOSTS = {
  mdbook: {
    pages: "src",
    build: ["build", "--dest-dir", "built"],
    nextPageKey: "ArrowRight",
    addressOf: (name) => `${name}.html`,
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
    addressOf: (name) => `${name}/`,
    switchTheme: (page, theme) => page.getByTitle(`Switch to ${theme} mode`).click(),
  },
};

for (const [tool, host] of Object.entries(HOSTS)) {
  test.describe(tool, () => {
    const example = join(ROOT, "docs/examples", tool);

    let url, build;

    test.beforeEach(async ({ page, startServer }, { outputDir }) => {
      const server = await startServer({ "/project/": join(outputDir, "built") });
      url = `${server.origin}/project/`;
      build = () => execFileSync(tool, host.build, { cwd: outputDir, env: { ...process.env, SITE_URL: url }, stdio: "pipe" });
      cpSync(example, outputDir, { recursive: true });
      unpackEmbed(join(outputDir, host.pages, "raftlens"));
      build();
      await page.goto(url);
    });

    test("a figure, a lesson and a side-by-side work in both themes and on a phone", async ({ page }) => {
      await page.setViewportSize(PHONE);
      const widget = page.locator("raft-lens");
      for (const [name, part] of [["figure", widget.locator(".figure")], ["lesson", group(widget, "Lesson step")], ["twins", group(widget, "Its twin, with pre-vote=on")]]) {
        await page.goto(url + host.addressOf(`guide/${name}`));
        await expect(part).toBeVisible();
        for (const theme of ["dark", "light"]) {
          await host.switchTheme(page, theme);
          await expectTheme(widget, theme);
        }
        await expectNoSidewaysScroll(page);
      }
    });

    for (const [what, script] of [
      ["captions and Markdown's signs", `${ELECTED}\n# A *caption*, <b>\npropose 1 a_b_="\`\`\` & [c](d)"\ndrop *->2\ndrop *->3\n`],
      ["what looks like an option or a template", `${ELECTED}#| start: 0\n# {{#include nothing.md}}\npropose 1 x="a\tb"\n`],
    ]) {
      test(`what Share offers can be pasted in, with ${what}`, async ({ page }, { outputDir }) => {
        await page.goto(`${url}raftlens/index.html${fragmentOf(script)}`);
        await openDialog(page, "Share");
        const offered = [await page.getByLabel("Embed it in a page").inputValue(), await page.getByLabel("Or as a fenced block").inputValue()];
        writeFileSync(join(outputDir, host.pages, "index.md"), `# Pasted\n\n${offered.join("\n\nBetween.\n\n")}\n`);
        build();
        await page.goto(url);
        await expect(page.locator("raft-lens")).toHaveCount(2);
        for (const widget of await page.locator("raft-lens").all()) expect(await stateIn(widget)).toEqual(stateOf(script));
        await expect(page.locator("main h1")).toHaveText(/^Pasted/);
      });
    }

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
        await page.getByRole("link", { name: "Side by side" }).click();
        await expect(group(widget, "Its twin, with pre-vote=on")).toBeVisible();
        await page.goBack();
        await expect(widget).toContainText("A write that nobody likes");
        await page.goBack();
        await expect(timeline(widget)).toHaveValue("12");
        await expect(widget).toHaveCount(1);
        expect(await page.evaluate(() => window.isSameDocument)).toBe(true);
      });
    }
  });
}
