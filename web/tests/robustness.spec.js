import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, expect, raftlens, test } from "./support/fixtures.js";
import {
  OPENING, button, editor, expectScript, group, node, openDialog, openPlayground, openRun, openScript, openTab, press,
  savedScript, scriptLines, step, timeline, type,
} from "./support/page.js";

test("a thousand random clicks leave a working page, and a script that replays", async ({ page, site }) => {
  test.setTimeout(600_000);
  await openPlayground(page, site);
  const commands = await page.evaluate(async () => {
    let state = 20260;
    const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
    const commands = new Set();
    for (let clicks = 0; clicks < 1000; clicks++) {
      // Choosing an area first keeps the many cells and story lines from crowding out the few buttons.
      const areas = [".toolbar", ".stage", ".stage", ".inspector", ".inspector", ".inspector", ".transport", ".narration", ".notices", ".script"];
      const area = document.querySelector(".menu button") && below(4) > 0 ? ".menu" : areas[below(areas.length)];
      const controls = document.querySelectorAll(`${area} :is(button, summary, input[type=checkbox], [data-subject], select)`);
      // A browser grants full screen only to a real click, and complains of any other. Trials are another page.
      const targets = [...controls].filter((control) => !["Present", "Try many seeds…"].includes(control.textContent));
      const target = targets[below(targets.length)];
      if (!target) {
        clicks--;
      } else if (target.matches("select")) {
        target.selectedIndex = below(target.length);
        target.dispatchEvent(new Event("change", { bubbles: true }));
      } else {
        target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
      }
      await new Promise((resolve) => setTimeout(resolve));
      const saved = localStorage.getItem(sessionStorage.getItem("raftlens.open"));
      commands.add(saved?.trimEnd().split("\n").at(-1).split(" ")[0]);
    }
    return [...commands];
  });
  expect(commands.length, commands.join()).toBeGreaterThan(12);
  await page.reload();
  await expect(node(page, 1)).toBeVisible();
  expect(JSON.parse(raftlens(["run", "--json", "-"], await savedScript(page))).nodes.length).toBeGreaterThanOrEqual(3);
});

test("chaos brings faults while time passes, as lines of the script", async ({ page, site }) => {
  await openPlayground(page, site);
  await openTab(page, "Network");
  const chaos = page.getByRole("switch", { name: "Chaos" });
  await chaos.click();
  await expect(chaos).toBeChecked();
  await step(page, 40);
  const stormy = await savedScript(page);
  expect(stormy).toMatch(/^(crash|isolate|reject) /m);
  await chaos.click();
  await step(page, 20);
  expect((await savedScript(page)).split("\n")).toHaveLength(stormy.split("\n").length);
});

test("a long script shows its progress, and cancelling keeps the run and the script", async ({ page, site }) => {
  await openPlayground(page, site);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await openScript(page);
  await press(page, "Edit");
  await editor(page).fill("cluster 15\nrun 100000");
  await press(page, "Run script");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await press(page.locator(".notice"), "Cancel");
  await expect(editor(page)).toHaveValue("cluster 15\nrun 100000");
  await press(page, "Discard", "Delete it");
  await expect(scriptLines(page)).toHaveText(OPENING);
});

for (const [line, limit] of [
  ["run 100001", "100000"],
  ["start 16", "15"],
  [`propose 1 x=${"a".repeat(300)}`, "256 bytes"],
]) {
  test(`the console refuses past the limit of ${limit}, and names it`, async ({ page, site }) => {
    await openPlayground(page, site);
    await type(page, line);
    await expect(page.getByRole("alert")).toContainText(limit);
    await expect(scriptLines(page)).toHaveText(OPENING);
  });
}

test("the run that a link replaced can be brought back, even after a reload", async ({ page, site }) => {
  await openPlayground(page, site);
  await type(page, "propose 1 mine=1");
  await page.goto(raftlens(["link", "--base", site.url, "-"], "cluster 5").trim());
  await expect(node(page, 5)).toBeVisible();
  await page.reload();
  await openRun(page, "My run");
  await expectScript(page, [...OPENING, "propose 1 mine=1"]);
});

test("a saved run past a limit is refused by name, and stays on the shelf", async ({ page, site }) => {
  const saved = `raftlens 1 0\ncampaign 1\n${"duplicate *->*\n".repeat(20)}`;
  await page.addInitScript((saved) => localStorage.setItem("raftlens.run", saved), saved);
  await page.goto(site.playground);
  await expect(page.getByRole("alert")).toContainText("10,000 messages in flight");
  expect(await page.evaluate(() => Object.values(localStorage))).toContainEqual(expect.stringContaining(saved.replace("raftlens 1 0\n", "")));
  await openDialog(page, "Runs");
  await expect(button(group(page, "Earlier run"), "Export")).toBeVisible();
});

test("if the wasm aborts, the page shows the panic and offers the run's script", async ({ page, site, complaints }) => {
  await openPlayground(page, site);
  await type(page, "propose 1 keep=me");
  // Yew panics when the DOM refuses it.
  await page.evaluate(() => {
    Element.prototype.setAttribute = () => {
      throw new Error("planted");
    };
  });
  await button(page, "Step").click();
  await expect(page.getByRole("alert")).toContainText(/stopped on an internal error \(panicked at .*\.rs:\d+.*planted/s);
  const download = page.waitForEvent("download");
  await press(page, "Download the script");
  expect(readFileSync(await (await download).path(), "utf8")).toContain("propose 1 keep=me");
  expect(complaints.splice(0).join()).toContain("unreachable");
});

test("the first frame is in the HTML, before any script has run", async ({ page, site }) => {
  await page.route("**/page.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.goto(site.playground, { waitUntil: "domcontentloaded" });
  const lanes = page.locator(".lanes:visible");
  await expect(lanes).toContainText(/n1.*leader.*n2.*n3/i);
  await expect(lanes.locator(".lane").first()).toBeInViewport();
});

for (const file of readdirSync(join(ROOT, "core/scenarios/stuck"))) {
  test(`the page says why the crate is stuck in ${file}`, async ({ page, site }) => {
    await openPlayground(page, site);
    const [, title] = readFileSync(join(ROOT, "core/scenarios/stuck", file), "utf8").match(/^# *(.*)/);
    await press(page, "Examples", title);
    await expect(button(page, "Pause")).toBeVisible();
    const steps = Number(await timeline(page).getAttribute("max"));
    const explained = await timeline(page).evaluate(async (slider, steps) => {
      for (let step = 0; step <= steps; step++) {
        slider.value = step;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve));
        if (document.querySelector(".stuck")) return document.querySelector(".stuck").textContent;
      }
    }, steps);
    expect(explained).toMatch(/can be elected|can never commit a new write|start a new cluster/);
  });
}
