// Widgets on servers, caches and browsers that are not as we would like.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ELECTED, WRITTEN, button, fragmentOf, hostPage, stateIn, stateOf, test, timeline } from "./support/embedding.js";
import { DIST, expect } from "./support/fixtures.js";
import { group, menu, node, openDialog, openPlayground, openTab, press } from "./support/page.js";

const inline = (attributes, script = WRITTEN) => `<raft-lens ${attributes}>\n${script}</raft-lens>`;

test("a widget opens although the server does not send application/wasm", async ({ page, embed, complaints }) => {
  await page.route("**/*.wasm", async (route) => route.fulfill({ response: await route.fetch(), contentType: "text/plain" }));
  expect(await stateIn(await embed(inline("start=end")))).toEqual(stateOf(WRITTEN));
  expect(complaints.splice(0).filter((complaint) => !complaint.includes("MIME"))).toEqual([]);
});

test("a widget passes by a cached file of another build", async ({ page, startServer }) => {
  const server = await startServer({ "/raftlens/": DIST }, { headers: { "cache-control": "max-age=600" } });
  server.pages.set("/empty.html", "<!doctype html><title>Empty</title>").set("/index.html", hostPage(inline("start=end")));
  server.pages.set("/raftlens/raftlens-web_bg.wasm", "of another build");
  await page.goto(`${server.origin}/empty.html`);
  await page.evaluate(() => fetch("raftlens/raftlens-web_bg.wasm").then((response) => response.text()));
  server.pages.delete("/raftlens/raftlens-web_bg.wasm");
  await page.goto(server.origin);
  expect(await stateIn(page.locator("raft-lens"))).toEqual(stateOf(WRITTEN));
});

test("a widget whose files did not arrive can try again", async ({ page, embed, complaints }) => {
  await page.route("**/*_bg.wasm", (route) => route.fulfill({ status: 503 }));
  const widget = await embed(inline(""));
  await expect(button(widget, "Reload the page")).toBeVisible();
  await page.unroute("**/*_bg.wasm");
  await press(widget, "Try again");
  await expect(timeline(widget)).toBeVisible();
  complaints.length = 0;
});

test("the styles use no light-dark(), and a menu opens in place with no popovers", async ({ page, site }) => {
  expect(readFileSync(join(DIST, "raftlens.css"), "utf8")).not.toMatch(/light-dark\(#|:popover-open/);
  await page.addInitScript(() => {
    delete HTMLElement.prototype.showPopover;
    const { setAttribute } = Element.prototype;
    Element.prototype.setAttribute = function (name, value) {
      if (name !== "popover") setAttribute.call(this, name, value);
    };
  });
  await openPlayground(page, site);
  await node(page, 2).click();
  const [opener, opened] = [await node(page, 2).boundingBox(), await menu(page).boundingBox()];
  expect(Math.abs(opened.y - opener.y - opener.height)).toBeLessThan(12);
  await press(menu(page), "Crash");
  await expect(node(page, 2)).toHaveAccessibleName(/down/);
});

test("a figure of nine nodes scrolls to its last lane", async ({ page, embed }) => {
  const widget = await embed(inline("figure", "cluster 9\ncampaign 1\nsettle"));
  const lanes = widget.locator(".viewport");
  await lanes.hover();
  await page.mouse.wheel(0, 2000);
  await expect(lanes.getByText("n9", { exact: true })).toBeInViewport({ ratio: 1 });
});

test("a lesson with autoplay=false opens without playing", async ({ embed }) => {
  const lesson = { version: 3, id: "a", title: "A", part: "", belief: "", controls: [], steps: [
    { title: "B", prose: [], fresh: true, setup: "", play: "run 50\n", highlight: [], select: null, tabs: [], answers: [], task: null, outcome: "" },
  ] };
  const widgets = await embed('<raft-lens src="a.json"></raft-lens><raft-lens src="a.json" autoplay="false"></raft-lens>', { files: { "a.json": JSON.stringify(lesson) } });
  await expect(button(widgets.first(), "Pause")).toBeVisible();
  await widgets.last().scrollIntoViewIfNeeded();
  await expect(button(widgets.last(), "Play")).toBeVisible();
  await expect(timeline(widgets.last())).toHaveValue("0");
});

test("a lesson's Markdown, and a scenario with no line ends, each say what to do", async ({ embed }) => {
  const widgets = await embed('<raft-lens src="ours.md"></raft-lens><raft-lens> cluster 3 # A caption campaign 1 </raft-lens><raft-lens> cluster 3 settle </raft-lens>');
  await expect(widgets.getByRole("alert")).toContainText([/raftlens compile/, /<pre>/, /<pre>/]);
});

test("Share's snippet keeps the view, and a long link has a warning", async ({ page, site, embed }) => {
  const captions = Array.from({ length: 900 }, (_, nth) => `# ${nth ** 5}\n`).join("");
  await page.goto(site.url + fragmentOf(captions + ELECTED));
  await openTab(page, "Sequence");
  await openDialog(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("may cut it");
  const widget = await embed((await page.getByLabel("Embed it in a page").inputValue()).replace(/^.*\n/, ""));
  await expect(group(widget, "Sequence diagram")).toBeVisible();
});
