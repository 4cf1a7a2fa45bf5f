import { expect, test } from "./support/fixtures.js";
import {
  OPENING, button, cells, course, dialog, expectScript, expectStep, fate, group, inspect, lesson, link, node, openLesson, pick, press, sentence,
} from "./support/page.js";

const VETO = "followers-cannot-veto";

const card = (page, id) => page.getByRole("link", { name: lesson(id).title });
const stored = (page, key) => page.evaluate((key) => globalThis.localStorage.getItem(key), key);
const store = (page, items) => page.addInitScript((items) => Object.assign(globalThis.localStorage, items), items);

test.describe("a first visit", () => {
  test.beforeEach(({ page, site }) => page.goto(site.url));

  test("is one click from the course", async ({ page }) => {
    await link(page, "Start the course").click();
    await expect(page.getByRole("article").getByRole("listitem")).toHaveCount(18);
  });

  test("reaches the veto lesson by way of the course", async ({ page }) => {
    await link(page, "Start the course").click();
    await card(page, VETO).click();
    await expectStep(page, 1);
    await expect(page).toHaveURL(new RegExp(VETO));
  });

  test("is in the playground, and the offer of the course ends with the first action", async ({ page }) => {
    await expect(link(page, "Start the course")).toBeVisible();
    await press(page, "Write x=1");
    await expect(link(page, "Start the course")).toHaveCount(0);
    await page.reload();
    await expect(node(page, 1)).toBeVisible();
    await expect(link(page, "Start the course")).toHaveCount(0);
  });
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
    await page.goto(site.url);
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
  await expect(page.getByRole("article")).toContainText("finished 1 of 18");
  await expect(card(page, VETO)).toContainText("Done");
  await card(page, "who-leads").click();
  await expectStep(page, 1);
});

for (const [damage, saved] of [["is no run at all", "{]"], ["has a bad line", "raftlens 1 2\ncluster 3\ncrsh 1\n"]]) {
  test(`a saved run that ${damage} stays on the shelf, and the page works`, async ({ page, site }) => {
    await store(page, { "raftlens.run": saved });
    await page.goto(site.url);
    await expect(page.getByRole("alert")).toContainText(/cannot be opened|Line 2/);
    if (damage === "has a bad line") await press(page, "Discard");
    await press(page, "Write x=1");
    await expectScript(page, [...OPENING, "write x=1"]);
    await press(page, "Runs");
    await expect(button(group(dialog(page, "Runs"), "Earlier run"), "Export")).toBeVisible();
    expect(await stored(page, "raftlens.run")).toBe(saved);
  });
}

test("an unknown lesson says so, and leads to the course", async ({ page, site, complaints }) => {
  await page.goto(`${site.url}#/lessons/no-such-lesson/1`);
  await expect(page.getByRole("article")).toContainText("“no-such-lesson” could not be loaded");
  await link(page, "All lessons").click();
  await expect(card(page, VETO)).toBeVisible();
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});

test.describe("the message index", () => {
  const found = (page) => page.getByRole("article").getByRole("listitem");
  const search = (page, text) => page.getByRole("searchbox", { name: "Log line" }).fill(text);

  test.beforeEach(async ({ page, site }) => {
    await page.goto(`${site.url}#/lessons`);
    await link(page, "I saw this message").click();
  });

  test("finds the lines that people search for", async ({ page }) => {
    for (const line of [
      "to_commit ... is out of range",
      "found conflict at index",
      "ignoring conf change",
      "stepped down to follower since quorum is not active",
      "too many learner members",
      "request timed out",
      "No cluster leader",
    ]) {
      await search(page, line);
      await expect(found(page).first().getByRole("heading")).toContainText(line);
    }
    await search(page, "segmentation fault");
    await expect(found(page)).toHaveCount(0);
    await expect(page.getByRole("article")).toContainText("No message here matches");
  });

  test("takes a pasted log line to the step that produces it", async ({ page }) => {
    await search(page, "thread 'main' panicked at 'to_commit 4711 is out of range [last_index 0], raft_id: 3'");
    await expect(found(page)).toHaveCount(1);
    await found(page).getByRole("link").click();
    await expect(page).toHaveURL(/wiped-node/);
    await press(page, "n3 panics");
    await expect(sentence(page)).toContainText(/to_commit \d+ is out of range/);
  });

  test("links every message to its step", async ({ page }) => {
    const { messages } = course();
    await expect(found(page)).toHaveCount(messages.length);
    for (const [nth, message] of messages.entries()) {
      await found(page).nth(nth).getByRole("link").click();
      await expect(page.locator(".lesson-title")).toHaveText(lesson(message.lesson).title);
      await expectStep(page, message.step);
      await page.goBack();
    }
  });
});
