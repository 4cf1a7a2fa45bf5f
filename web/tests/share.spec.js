// Links, snippets, files and pictures: out of the page and back in.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { ELECTED, WRITTEN, button, fragmentOf, stateIn, stateOf, test, timeline } from "./support/embedding.js";
import { expect, expectAccessible, raftlens } from "./support/fixtures.js";
import { caption, cells, inspect, inspector, openDialog, pick, savedScript } from "./support/page.js";

/** Each picture's button, and its word for `render --figure`. */
const FIGURES = { Logs: "logs", Lanes: "lanes", Sequence: "sequence", Ring: "cluster" };
const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures", name), "utf8");
const V1_LINK = "../../../core/tests/released/09a2bb6/links/plain";
const pack = (version, text) => `#/run/${version}.${deflateSync(text).toString("base64url")}`;

async function openShare(page) {
  await button(page, "Share").click();
  return page.getByRole("dialog", { name: "Share" });
}

async function shared(page) {
  const dialog = await openShare(page);
  const link = await dialog.getByLabel("Link to this moment").inputValue();
  const snippet = await dialog.getByLabel("Embed it in a page").inputValue();
  await button(dialog, "Close").click();
  return { link, snippet };
}

async function download(page, name) {
  const dialog = await openShare(page);
  const [file] = await Promise.all([page.waitForEvent("download"), button(dialog, name).click()]);
  await button(dialog, "Close").click();
  return readFileSync(await file.path(), "utf8");
}

/** The page has no state() of its own, so this opens its link in a widget. */
async function stateOfPage(page, site) {
  const { link } = await shared(page);
  const frame = await page.context().newPage();
  await frame.goto(`${site.url}frame.html${new URL(link).hash}`);
  const state = await stateIn(frame.locator("raft-lens"));
  await frame.close();
  return state;
}

async function drop(page, text) {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.raft"));
    return transfer;
  }, text);
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

test("a link reopens to an equal state, with the rest of the run ahead", async ({ page, context, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(site.url + fragmentOf(WRITTEN));
  await page.getByRole("button", { name: /^Write / }).click();
  await pick(page, "Messages", "Tick", "Tick");
  const steps = await timeline(page).inputValue();
  await button(page, "Back").click();
  const script = await download(page, "Script (.raft)");

  const dialog = await openShare(page);
  await expectAccessible(page);
  await button(dialog, "Copy link").click();
  await expect(dialog).toContainText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.startsWith(`${site.url}#/run/3.`)).toBe(true);
  await page.evaluate(() => localStorage.clear());

  const other = await context.newPage();
  await other.goto(link);
  await expect(timeline(other)).toHaveValue(String(steps - 1));
  await expect(timeline(other)).toHaveAttribute("max", steps);
  const state = await stateOfPage(other, site);
  expect(state.tick).toBe(21);
  expect(state.entries.filter((entry) => entry.data)).toHaveLength(2);
  await button(other, "Step").click();
  expect(await stateOfPage(other, site)).toEqual(stateOf(script));
});

test("the snippet, pasted into a page, shows the same moment", async ({ page, site }) => {
  await page.goto(site.url + fragmentOf(`${WRITTEN}crash 3`));
  await button(page, "Back").click();
  site.pages.set("/pasted.html", `<!doctype html><meta charset="utf-8">${(await shared(page)).snippet}`);
  await page.goto(`${site.origin}/pasted.html`);
  expect(await stateIn(page.locator("raft-lens"))).toEqual(stateOf(WRITTEN));
});

test("the page's pictures are the program's", async ({ page, site }) => {
  await page.goto(site.url + fragmentOf(WRITTEN));
  for (const [label, figure] of Object.entries(FIGURES)) {
    expect(await download(page, `${label} (.svg)`)).toBe(raftlens(["render", "--figure", figure, "-"], WRITTEN));
  }
  await button(page, "Theme").click();
  expect(await download(page, "Logs (.svg)")).toBe(raftlens(["render", "--theme", "dark", "-"], WRITTEN));
});

test("a file in UTF-16 opens by its mark, and a bad byte is named", async ({ page, site }) => {
  const script = "cluster 5\r\ncampaign 2\r\nsettle\r\npropose 2 x=é\r\n";
  const pick = async (buffer) => {
    await openDialog(page, "Runs");
    await page.getByLabel("Open a script").setInputFiles({ name: "picked.raft", mimeType: "text/plain", buffer });
  };
  await page.goto(site.playground);
  await pick(Buffer.from(`\ufeff${script}`, "utf16le"));
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await stateOfPage(page, site)).toEqual(stateOf(script));
  await pick(Buffer.from(script, "latin1"));
  await expect(page.getByRole("alert")).toContainText(/line 4.*UTF-8/s);
});

test("a file opens by the picker and by a drop, and a bad one changes nothing", async ({ page, site }) => {
  const [picked, dropped] = ["cluster 5\ncampaign 2\nsettle\n", "cluster 7\ncampaign 3\nsettle\n"];
  await page.goto(site.playground);
  await openDialog(page, "Runs");
  await page.getByLabel("Open a script").setInputFiles({ name: "picked.raft", mimeType: "text/plain", buffer: Buffer.from(picked) });
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await stateOfPage(page, site)).toEqual(stateOf(picked));

  await drop(page, dropped);
  await expect.poll(() => savedScript(page)).toContain("cluster 7");
  for (const [text, message] of [["cluster 3\nexplode", /Line 2/], ["tick\n".repeat(300_000), /1 MiB/]]) {
    await drop(page, text);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  expect(await stateOfPage(page, site)).toEqual(stateOf(dropped));
});

for (const [what, fragment, message] of [
  ["truncated", () => fragmentOf(WRITTEN).slice(0, -8), /cut short/],
  ["oversized", () => pack(1, `raftlens 1 0\n${"tick\n".repeat(1_000_000)}`), /1 MiB/],
  ["newer-version", () => pack(9, "raftlens 9 0\ncluster 3\n"), /version 9/],
  ["unplayable", () => pack(1, "raftlens 1 0\ncluster 3\nexplode\n"), /Line 2/],
]) {
  test(`a link that is ${what} gets a message, and the saved run stays`, async ({ page, site }) => {
    const own = "cluster 5\ncampaign 4\nsettle\n";
    await page.goto(site.url + fragmentOf(own));
    await pick(page, "Messages", "Tick");
    await expect.poll(() => savedScript(page)).toContain("tick");
    const saved = await savedScript(page);
    await page.goto("about:blank");
    await page.goto(site.url + fragment());
    await expect(page.getByRole("alert")).toContainText(message);
    await page.reload();
    expect(await stateOfPage(page, site)).toEqual(stateOf(`${own}tick`));
    expect(await savedScript(page)).toBe(saved);
  });
}

test("markup in a value and in a caption stays text in the page, the snippet and the pictures", async ({ page, site }) => {
  const value = "</text></raft-lens><img src=x onerror=alert(1)>&amp;";
  const comment = "</textarea></raft-lens><script>alert(2)</script><marquee>&lt;";
  const script = `${ELECTED}# ${comment}\npropose 1 "<u>"="${value}"\nsettle\n`;
  const injected = page.locator("img, marquee, u, body script:not([src])");
  await page.goto(site.url + fragmentOf(script));
  await expect(caption(page)).toHaveText(comment);
  await inspect(page, cells(page, /index 3/));
  await expect(inspector(page)).toContainText(value);
  await expect(injected).toHaveCount(0);

  const pictures = [];
  for (const figure of Object.keys(FIGURES)) pictures.push(await download(page, `${figure} (.svg)`));
  site.pages.set("/markup.html", `<!doctype html><meta charset="utf-8">${(await shared(page)).snippet}`);
  await page.goto(`${site.origin}/markup.html`);
  expect((await stateIn(page.locator("raft-lens"))).nodes[0].values).toEqual({ "<u>": value });
  await expect(caption(page)).toHaveText(comment);
  await expect(injected).toHaveCount(0);

  for (const [nth, picture] of pictures.entries()) {
    site.pages.set(`/markup-${nth}.svg`, picture);
    await page.goto(`${site.origin}/markup-${nth}.svg`);
    await expect(page.locator("svg text").first()).toBeVisible();
    await expect(page.locator("parsererror, img, marquee, u, script")).toHaveCount(0);
    if (nth === 0) await expect(page.locator("svg").first()).toContainText("<u>");
  }
});

// These fixtures are what readers already hold: never regenerate them.
test("a link of format version 1 opens to the state it always has", async ({ page, site }) => {
  await page.goto(site.url + fixture(`${V1_LINK}.txt`).trim());
  expectSameState(await stateOfPage(page, site), `${V1_LINK}.json`);
});

test("a saved run of format version 1 opens to the state it always has", async ({ page, site }) => {
  await page.addInitScript((saved) => localStorage.setItem("raftlens.run", saved), fixture("v1-saved-run.txt"));
  await page.goto(site.playground);
  expectSameState(await stateOfPage(page, site), "v1-saved-run.json");
});

function expectSameState(state, name) {
  const expected = JSON.parse(fixture(name));
  // This lets objects gain fields, but not arrays gain items.
  expect(state).toMatchObject(expected);
  // A store's keys are data, so a new one is not an added field.
  expect(state.nodes.map((node) => node.values)).toEqual(expected.nodes.map((node) => node.values));
}

test("a file that is dropped on an open dialog closes it", async ({ page, site }) => {
  await page.goto(site.playground);
  for (const [name, size] of [["Runs", 5], ["Share", 7]]) {
    await openDialog(page, name);
    await drop(page, `cluster ${size}`);
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect.poll(() => savedScript(page)).toContain(`cluster ${size}`);
  }
});
