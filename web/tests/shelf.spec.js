// Each way in which the reader's work could be lost.
import { readFileSync } from "node:fs";
import { expect, raftlens, test } from "./support/fixtures.js";
import {
  OPENING, button, commandLine, dialog, editor, expectScript, group, inspect, inspector, link, menu, node, openPlayground, openRun, openScript,
  openTab, press, savedScript, scriptLines, transport, type,
} from "./support/page.js";

const linkTo = (site, script) => raftlens(["link", "--base", site.url, "-"], script).trim();
const runs = (page) => dialog(page, "Runs").getByRole("listitem");

async function crash(page, id) {
  await node(page, id).click();
  await press(menu(page), "Crash");
}

async function expectShelf(page, names) {
  await press(page, "Runs");
  await expect(runs(page)).toHaveCount(names.length);
  for (const [nth, name] of names.entries()) await expect(runs(page).nth(nth).getByRole("textbox")).toHaveValue(name);
  await press(page, "Close");
}

async function downloaded(page, click) {
  const download = page.waitForEvent("download");
  await click();
  return readFileSync(await (await download).path(), "utf8");
}

test.beforeEach(({ page, site }) => openPlayground(page, site));

test("a second fork leaves both earlier runs to return to", async ({ page }) => {
  await press(page, "Write x=1");
  await crash(page, 1);
  await press(transport(page), "Back");
  await crash(page, 2);
  await press(transport(page), "Back", "Back");
  await crash(page, 3);
  await page.reload();
  await expectShelf(page, ["My run, branch at step 7", "My run, branch at step 8", "My run"]);
  await openRun(page, "My run");
  await expectScript(page, [...OPENING, "write x=1", "crash 1"]);
  await openRun(page, "My run, branch at step 8");
  await expectScript(page, [...OPENING, "write x=1", "crash 2"]);
});

test("links and examples open as new runs, whatever is done next", async ({ page, site }) => {
  await crash(page, 1);
  await page.goto(linkTo(site, "cluster 5"));
  await crash(page, 5);
  await page.goto(linkTo(site, "cluster 7"));
  await expect(node(page, 7)).toBeVisible();
  await press(page, "Examples", "A split vote");
  await expect(node(page, 7)).toBeHidden();
  await expectShelf(page, ["A split vote", "Shared link", "Shared link", "My run"]);
  await openRun(page, "My run");
  await expectScript(page, [...OPENING, "crash 1"]);
});

test("an older tab never overwrites a newer one", async ({ page, context, site }) => {
  await crash(page, 1);
  const newer = await context.newPage();
  await openPlayground(newer, site);
  await crash(newer, 2);
  await expect.poll(() => page.evaluate(() => Object.values(localStorage).join())).toContain("crash 2");
  await crash(page, 3);
  for (const [tab, last] of [[newer, "crash 2"], [page, "crash 3"]]) {
    await tab.reload();
    await expectScript(tab, [...OPENING, "crash 1", last]);
  }
});

test("cancelling a restore, and going on, keeps the long run", async ({ page }) => {
  await page.evaluate(() => localStorage.setItem("raftlens.shelf.1.1", "raftlens-shelf 1 run 5\nLong\nraftlens 1 0\ncluster 9\nrun 90000\n"));
  await page.reload();
  await press(page, "Cancel");
  await crash(page, 1);
  await page.reload();
  await expectShelf(page, ["My run", "Long"]);
  expect(await page.evaluate(() => localStorage["raftlens.shelf.1.1"])).toContain("run 90000");
});

test("a draft and the console's text survive a reload, and a new tab finds the draft on the shelf", async ({ page, context, site }) => {
  await openScript(page);
  await commandLine(page).fill("cras");
  await press(page, "Edit");
  await editor(page).fill("cluster 5\n# half done");
  await page.reload();
  await expect(editor(page)).toHaveValue("cluster 5\n# half done");
  const other = await context.newPage();
  await openPlayground(other, site);
  await openRun(other, "Unfinished script");
  await expect(editor(other)).toHaveValue("cluster 5\n# half done");
  await press(page, "Discard", "Delete it");
  await expect(commandLine(page)).toHaveValue("cras");
});

test("a full storage is reported, with the file and a way to make room", async ({ page }) => {
  await page.evaluate(() => {
    let filler = "raftlens-shelf 1 run 5\nHuge\nraftlens 1 0\n";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("raftlens.shelf.1.1", filler + "#".repeat(size));
        filler += "#".repeat(size);
      } catch {
        // Try half as much.
      }
    }
  });
  await crash(page, 2);
  await expect(page.getByRole("alert")).toContainText("Your work is not being saved");
  expect(await downloaded(page, () => press(page, "Download it"))).toContain("crash 2");
  await press(page, "Make room");
  await press(group(page, "Huge"), "Delete", "Delete permanently");
  await press(page, "Close");
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await savedScript(page)).toContain("crash 2");
});

test("undo and redo go through actions, branches and opened runs", async ({ page }) => {
  await crash(page, 1);
  await press(transport(page), "Back");
  await crash(page, 2);
  await type(page, "cluster 5");
  for (const lines of [[...OPENING, "crash 2"], [...OPENING, "crash 1"], OPENING]) {
    await press(page, "Undo");
    await expectScript(page, lines);
  }
  await page.keyboard.press("Control+Shift+Z");
  await expectScript(page, [...OPENING, "crash 1"]);
});

test("a run can be named, exported and deleted, and its name stays text", async ({ page }) => {
  await crash(page, 1);
  await press(page, "Runs");
  await runs(page).getByRole("textbox").fill("<b>mine</b>");
  await page.keyboard.press("Enter");
  await press(page, "Close");
  await crash(page, 2);
  await page.reload();
  await press(page, "Runs");
  const mine = group(page, "<b>mine</b>");
  expect(await downloaded(page, () => press(mine, "Export"))).toContain("crash 1\ncrash 2\n");
  await press(mine, "Delete", "Keep it", "Delete", "Delete permanently");
  await expect(runs(page)).toHaveCount(0);
});

test("both runs that version 1 stored are on the shelf", async ({ page }) => {
  await page.evaluate(() => {
    localStorage.setItem("raftlens.run", "raftlens 1 1\ncluster 5\ncrash 4\n");
    localStorage.setItem("raftlens.run.previous", "raftlens 1 1\ncluster 7\ncrash 6\n");
  });
  await page.reload();
  await expectScript(page, ["cluster 5", "crash 4"]);
  await crash(page, 1);
  await expectShelf(page, ["Earlier run", "The run before it"]);
  await openRun(page, "The run before it");
  await expectScript(page, ["cluster 7", "crash 6"]);
});

test("a link keeps the view and the selection", async ({ page, context }) => {
  await inspect(page, node(page, 2));
  await openTab(page, "Sequence");
  await press(page, "Share");
  const other = await context.newPage();
  await other.goto(await page.getByRole("textbox", { name: "Link to this moment" }).inputValue());
  await expect(group(other, "Sequence diagram")).toBeVisible();
  await expect(inspector(other).getByRole("heading").first()).toHaveText("n2");
});

test("the notice about a damaged link goes with the next link, or on leaving", async ({ page, site }) => {
  const damaged = async () => {
    await page.goto(linkTo(site, "cluster 5").slice(0, -6));
    await expect(page.getByRole("alert")).toContainText("That link cannot be opened");
  };
  await damaged();
  await page.goto(linkTo(site, "cluster 5"));
  await expect(page.getByRole("alert")).toBeHidden();
  await damaged();
  await link(page, "Lessons").click();
  await link(page, "Playground").click();
  await expect(node(page, 5)).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

for (const [file, response] of [
  ["raftlens-web_bg.wasm", { status: 404 }],
  ["page.js", { status: 404 }],
  ["host.js", { contentType: "text/javascript", body: "export const guard = () => {};" }],
]) {
  test(`if ${file} is missing or stale, the page says so and can try again`, async ({ page, complaints }) => {
    await crash(page, 2);
    await page.route(`**/${file}`, (route) => route.fulfill(response));
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("raftlens could not start");
    await page.unroute(`**/${file}`);
    await button(page, "Try again").click();
    await expect(node(page, 2)).toHaveAccessibleName(/^n2, down/);
    complaints.splice(0);
  });
}

test("if the second wasm file is missing, the stage works, and a panel says so and can try again @optimised", async ({ page, complaints }) => {
  await page.route("**/raftlens-rest-*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await crash(page, 2);
  await press(page, "Script");
  await expect(page.getByRole("alert")).toContainText("This part of raftlens did not arrive");
  await page.unroute("**/raftlens-rest-*.wasm");
  await press(page, "Try again");
  await expect(scriptLines(page).last()).toHaveText("crash 2");
  complaints.splice(0);
});

test("everything goes into one file, which another browser takes in", async ({ page, browser, site }) => {
  await page.evaluate(() => {
    localStorage.setItem("raftlens.progress", "raftlens-progress 2\nwho-leads: 1,2 solved\n");
    navigator.storage.persist = async () => (window.hasAsked = true);
  });
  await crash(page, 2);
  await expect.poll(() => page.evaluate(() => window.hasAsked)).toBe(true);
  await press(page, "Runs");
  const buffer = Buffer.from(await downloaded(page, () => press(page, "Export everything")));
  const other = await browser.newPage();
  await openPlayground(other, site);
  await press(other, "Runs");
  await other.getByLabel("Open a script or a backup").setInputFiles({ name: "backup.json", mimeType: "application/json", buffer });
  await expect(other.getByText("1 item is new")).toBeVisible();
  await openRun(other, "My run");
  await expectScript(other, [...OPENING, "crash 2"]);
  expect(await other.evaluate(() => localStorage.getItem("raftlens.progress"))).toContain("who-leads: 1,2 solved");
  await other.close();
});

test("typing in the editor pauses Play and keeps the caret, and Discard asks first", async ({ page }) => {
  await openScript(page);
  await press(page, "Edit");
  await press(transport(page), "Play");
  await editor(page).press("Control+Home");
  await editor(page).pressSequentially("# mine\n", { delay: 150 });
  await expect(button(transport(page), "Play")).toBeVisible();
  await press(page, "Discard", "Keep it");
  await expect(editor(page)).toHaveValue(/^# mine\ncluster 3/);
});
