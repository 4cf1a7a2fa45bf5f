import { expect, test } from "./support/fixtures.js";
import {
  OPENING, button, cells, dialog, expectScript, expectStep, fate, group, inspect, lesson, link, node, openLesson, pick, press,
} from "./support/page.js";

const VETO = "followers-cannot-veto";

const card = (page, id) => page.getByRole("link", { name: lesson(id).title });
const store = (page, items) => page.addInitScript((items) => Object.assign(globalThis.localStorage, items), items);

test("a first visit to the playground offers the course, until the first action", async ({ page, site }) => {
  await page.goto(site.playground);
  await expect(link(page, "Start the course")).toHaveAttribute("href", "#/lessons");
  await press(page, "Write x=1");
  await expect(link(page, "Start the course")).toHaveCount(0);
  await page.reload();
  await expect(node(page, 1)).toBeVisible();
  await expect(link(page, "Start the course")).toHaveCount(0);
});

test("each way in leads to its first unfinished lesson", async ({ page, site }) => {
  const finished = lesson("ready-loop").steps.map((_, nth) => nth + 1).join();
  await store(page, { "raftlens.progress": `raftlens-progress 1\nready-loop: ${finished}\n` });
  await page.goto(`${site.url}#/lessons`);
  const ways = page.getByRole("navigation", { name: "Ways in" }).getByRole("link");
  await expect(ways).toContainText(["Start: 7 lessons", "Carry on: 1 of 4 finished", "Start: 12 lessons", "Drills and puzzles"]);
  const addresses = await ways.evaluateAll((all) => all.map((way) => way.hash));
  expect(addresses).toEqual(["what-is-raft-for", "refusing-a-write", "adding-a-node"].map((id) => `#/lessons/${id}/1`).concat("#/practice"));
});

test("progress outlasts a reload, and resumes at the first step not passed", async ({ page, site }) => {
  await openLesson(page, site, VETO);
  await press(page, "Next step", "Next step");
  await link(page, "Lessons").click();
  await page.reload();
  await expect(card(page, VETO)).toContainText("1 of 8 steps");
  await card(page, VETO).click();
  await expectStep(page, 2);
});

const REFUSING_STORAGE = {
  blocked: () =>
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    }),
  full: () => {
    globalThis.Storage.prototype.setItem = () => {
      throw new DOMException("The quota is exceeded.", "QuotaExceededError");
    };
  },
};

for (const [state, refuse] of Object.entries(REFUSING_STORAGE)) {
  test(`with storage ${state}, the playground and the lessons work`, async ({ page, site }) => {
    await page.addInitScript(refuse);
    await page.goto(site.playground);
    await press(page, "Theme", "Write x=1");
    await pick(page, "Messages", "Settle");
    await inspect(page, cells(page, /^x=1/));
    await expect(fate(page)).toHaveText("committed");
    await openLesson(page, site, VETO);
    await link(page, "Lessons").click();
    await expect(card(page, VETO)).toContainText("1 of 8 steps");
  });
}

test("damaged progress costs only the damaged lines", async ({ page, site }) => {
  const progress = `{"\u0000\nwho-leads: x,-1,0,999\nno-such-lesson: 1\n${VETO}: 1,2,3,4,5,6,7,8\nlost-mess`;
  await store(page, { "raftlens.progress": progress, "raftlens.theme": "plaid" });
  await page.goto(`${site.url}#/lessons`);
  await expect(page.getByRole("article")).toContainText("finished 1 of 31");
  await expect(card(page, VETO)).toContainText("Done");
  await card(page, "who-leads").click();
  await expectStep(page, 1);
});

for (const [damage, saved] of [["is no run at all", "{]"], ["has a bad line", "raftlens 1 2\ncluster 3\ncrsh 1\n"]]) {
  test(`a saved run that ${damage} stays on the shelf, and the page works`, async ({ page, site }) => {
    await store(page, { "raftlens.run": saved });
    await page.goto(site.playground);
    await expect(page.getByRole("alert")).toContainText(/cannot be opened|Line 2/);
    if (damage === "has a bad line") await press(page, "Discard", "Delete it");
    await press(page, "Write x=1");
    await expectScript(page, [...OPENING, "write x=1"]);
    await press(page, "Runs");
    await expect(button(group(dialog(page, "Runs"), "Earlier run"), "Export")).toBeVisible();
    expect(await page.evaluate(() => Object.values(localStorage))).toContainEqual(expect.stringContaining(saved.split("\n").at(-2) ?? saved));
  });
}

test("an unknown lesson says so, and leads to the course", async ({ page, site, complaints }) => {
  await page.goto(`${site.url}#/lessons/no-such-lesson/1`);
  await expect(page.getByRole("article")).toContainText("“no-such-lesson” could not be loaded");
  await link(page, "All lessons").click();
  await expect(card(page, VETO)).toBeVisible();
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});
