// Gives each page of a built site a preview picture for chat tools, its own address, and a place in the sitemap.
// Usage: node previews.js FOLDER ADDRESS

import { readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { serve } from "../tests/support/server.js";

const [folder, address] = process.argv.slice(2);
const site = new URL(address.replace(/\/?$/, "/"));
const server = await serve({ "/": folder });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
/** @param {string} file */
const addressOf = (file) => new URL(file, site).href.replaceAll("&", "&amp;");

const addresses = [];
for (const file of (await readdir(folder)).filter((file) => file.endsWith(".html") && file !== "frame.html")) {
  const [picture, own] = [file.replace(/html$/, "png"), addressOf(file === "index.html" ? "" : file)];
  // A new page has no stored progress, so each picture shows what a first visit does.
  const page = await browser.newPage({ viewport: { width: 1200, height: 630 }, reducedMotion: "reduce" });
  await page.goto(`${server.origin}/${file}`, { waitUntil: "networkidle" });
  await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
  await page.screenshot({ path: join(folder, picture) });
  await page.close();

  const tags = `<link rel="canonical" href="${own}"><meta property="og:url" content="${own}"><meta property="og:image" content="${addressOf(picture)}"><meta name="twitter:card" content="summary_large_image">`;
  const html = await readFile(join(folder, file), "utf8");
  await writeFile(join(folder, file), html.replace("</title>", () => `</title>${tags}`));
  addresses.push(`<url><loc>${own}</loc></url>\n`);
}
await writeFile(join(folder, "sitemap.xml"), `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${addresses.join("")}</urlset>\n`);
await browser.close();
server.close();
