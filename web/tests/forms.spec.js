// Every button of every form, and the line of script that its label promises.
import { expect, test } from "./support/fixtures.js";
import {
  OPENING, button, commandLine, inspect, inspector, node, openPlayground, openScript, openTab, press, scriptLines, type,
} from "./support/page.js";

/** For each panel: a command that prepares it, and rows of a button, its form's fields and the line that results. */
const PANELS = {
  Inspect: ["propose 1 y=1; run 6", [
    ["Write", { write: "k=two words" }, 'propose 2 k="two words"'],
    ["Write", { write: "k -= 2" }, "propose 2 k+=-2"],
    ["Read", { key: "k" }, "read 2 k"],
    ["Read locally", {}, "read 2 k local"],
    ["Slow", { queue: "apply", ticks: "4" }, "slow 2 apply 4"],
    ["Stall", { queue: "disk" }, "stall 2 disk"],
    ["Pin", { ticks: "12" }, "timeout 2 12"],
    ["Make random", {}, "timeout 2 random"],
    ["Save a snapshot", { index: "2" }, "compact 2 to 2"],
  ]],
  Network: ["propose 1 y=1", [
    ["Do it to those", { from: "1", to: "2", kind: "append", verb: "hold" }, "hold 1->2 append"],
    ["Settle those", { n3: true }, "settle 3"],
    ["Partition", { n2: true }, "partition 2 | 1,3"],
    ["Cut", { from: "3", to: "1" }, "cut 3->1"],
    ["Report unreachable", { from: "1", to: "3" }, "unreachable 1->3"],
    ["Set", { loss: "5", "the shortest delay": "1", "the longest delay": "2", from: "1" }, "network loss=5 delay=1..2 on 1->*"],
    ["Set between the sites", { n3: true }, "network loss=5 delay=1..2 between 3 | 1,2"],
  ]],
  Members: ["wipe 3", [
    ["Propose change", { n4: "add-learner", joint: "explicit" }, "conf 1 add-learner 4 explicit"],
    ["Call the server", { call: "remove", node: "2" }, "member remove 2"],
    ["Recover", { n3: true, attempts: "2" }, "recover 3 attempts=2"],
  ]],
  Clients: ["tick", [
    ["Write if unset", { key: "k", value: "5" }, "write k=5 if none by c1"],
    ["Write if it is that", { value: "6", old: "5" }, "write k=6 if 5 by c1"],
    ["Add", { value: "2" }, "write k+=2 by c1"],
    ["Write", { at: "2" }, "write k=2 by c1 at 2"],
    ["Read", {}, "get k by c1 at 2"],
    ["Read locally", {}, "get k local by c1 at 2"],
    ["Set", { timeout: "9", retries: "1", session: "on" }, "client c1 timeout=9 retries=1 session=on"],
    ["Cut off", {}, "isolate c1"],
  ]],
  Autopilot: ["tick", [
    ["Turn on", { every: "7" }, "autopilot on every=7"],
    ["Apply settings", { cleanup: "off" }, /^autopilot on .*cleanup=off/],
    ["Want", { n1: true, n2: true, leader: "2" }, /^autopilot want 1,2 leader.2$/],
    ["Forget", { n1: false }, "forget 2"],
    ["Turn off", {}, "autopilot off"],
  ]],
  Rules: ["tick", [["Break it", { rule: "vote-once", on: "2" }, "break 2 vote-once"]]],
};

async function openPanel(page, name) {
  if (name !== "Inspect") return openTab(page, name);
  await inspect(page, node(page, 2));
  await inspector(page).getByText("Delays, timer and snapshot").click();
}

const formOf = (page, label) => inspector(page).locator("form").filter({ has: button(page, label) });

test.beforeEach(({ page, site }) => openPlayground(page, site));

for (const [name, [setup, rows]] of Object.entries(PANELS)) {
  test(`each form under ${name} does what its button says, once for a double click`, async ({ page }) => {
    await type(page, setup);
    await expect(commandLine(page)).toHaveValue("");
    await openPanel(page, name);
    for (const [label, fields, line] of rows) {
      const [form, count] = [formOf(page, label), await scriptLines(page).count()];
      for (const [field, value] of Object.entries(fields)) {
        const input = form.locator(`[name="${field}"]`);
        if (typeof value === "boolean") await input.setChecked(value);
        else await ((await input.evaluate((it) => it.matches("select"))) ? input.selectOption(value) : input.fill(value));
      }
      await button(form, label).dblclick();
      await expect(scriptLines(page).last()).toHaveText(line);
      await expect(scriptLines(page)).toHaveCount(count + 1);
      await expect(page.locator(".notices .notice")).toHaveCount(0);
      if (name === "Clients" && /^(write|get)/.test(line)) {
        await type(page, "run 6");
        await expect(inspector(page).locator("tbody tr").first()).toContainText("ok");
      }
    }
    const labels = await inspector(page).locator("form button[data-once]").allTextContents();
    expect(rows.map(([label]) => label)).toEqual(expect.arrayContaining(labels));
  });
}

test("a double click on a node's own button acts once", async ({ page }) => {
  await openScript(page);
  await inspect(page, node(page, 2));
  await button(inspector(page), "Campaign").dblclick();
  await expect(scriptLines(page)).toHaveText([...OPENING, "campaign 2"]);
});

test("Find forgets its result when the claim or a broken rule changes", async ({ page }) => {
  await openTab(page, "Rules");
  const claim = inspector(page).getByRole("textbox", { name: "In which this holds" });
  for (const change of [() => press(page, "Break it"), () => claim.fill("n2 is leader")]) {
    await claim.fill("n3 is leader");
    await press(page, "Find such a run");
    await expect(button(page, "Watch it")).toBeVisible();
    await change();
    await expect(inspector(page)).not.toContainText("Found one");
  }
});
