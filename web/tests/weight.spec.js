import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, expect, test } from "./support/fixtures.js";

const MOST_BYTES = 750_000;

test("the first load is at most 750 KB gzipped", { tag: "@optimised" }, async ({ page, site }) => {
  // A headless browser does not ask for the icon, but a reader's does.
  const files = new Set(["icon.svg"]);
  page.on("request", (request) => files.add(request.url().replace(site.url, "") || "index.html"));
  await page.goto(site.url, { waitUntil: "networkidle" });
  await expect(page.getByRole("link", { name: "Open the playground" })).toBeVisible();

  const sizes = [...files].map((file) => [file, gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length]);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  expect([...files]).toContain("raftlens-web_bg.wasm");
  expect(total, sizes.map(([file, size]) => `${file} ${size}`).join(", ")).toBeLessThanOrEqual(MOST_BYTES);
});
