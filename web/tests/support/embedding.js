// What the tests of the widget and of sharing have in common.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DIST, test as base, expect, raftlens } from "./fixtures.js";
import { serve } from "./server.js";

export const TARBALL = join(DIST, "raftlens-embed.tgz");
export const ELECTED = "cluster 3\ncampaign 1\nsettle\n";
export const WRITTEN = `${ELECTED}propose 1 x=1\nrun 20\n`;

export const stateOf = (script) => JSON.parse(raftlens(["run", "--json", "-"], script));
export const fragmentOf = (script) => new URL(raftlens(["link", "-"], script).trim()).hash;

export const stateIn = (widget) => widget.evaluate((element) => element.ready.then(() => element.state()));
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const timeline = (scope) => scope.getByRole("slider", { name: "Timeline" });

export async function expectTheme(widget, theme) {
  const brightness = () => widget.locator(".lens").evaluate((lens) => parseInt(getComputedStyle(lens).backgroundColor.slice(4)));
  await expect.poll(async () => ((await brightness()) < 128 ? "dark" : "light")).toBe(theme);
}

export function unpackEmbed(folder) {
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-xzf", TARBALL, "-C", folder, "--strip-components=1"]);
}

export const hostPage = (body, script = "raftlens/embed.js") => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Host</title><script type="module" src="${script}"></script></head>
<body><main><h1>Host</h1>${body}</main></body></html>`;

export const test = base.extend({
  /** `serve`, closed when the test ends. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  startServer: async ({}, use) => {
    const servers = [];
    await use(async (...options) => servers[servers.push(await serve(...options)) - 1]);
    servers.forEach((server) => server.close());
  },

  /** Opens someone else's page with this body, and gives its widgets. `files` are served beside it. */
  embed: async ({ page, startServer }, use) => {
    await use(async (body, { files = {}, headers, script } = {}) => {
      const server = await startServer({ "/docs/raftlens/": DIST }, { headers });
      for (const [name, content] of Object.entries({ "index.html": hostPage(body, script), ...files })) {
        server.pages.set(`/docs/${name}`, content);
      }
      await page.goto(`${server.origin}/docs/`);
      return page.locator("raft-lens");
    });
  },
});
