import { expect, test } from "./support/fixtures.js";
import {
  OPENING, button, commandLine, editor, group, inFlight, inspect, inspector, node, onNode, openPlayground, openScript, openTab,
  press, runScript, scriptLines, timeline, transport, type,
} from "./support/page.js";

async function expectLine(page, scope, label, line) {
  await press(scope, label);
  await expect(scriptLines(page).last()).toHaveText(line);
}

test.beforeEach(async ({ page, site }) => {
  await openPlayground(page, site);
  await openScript(page);
});

test("each click on a node appears as a line", async ({ page }) => {
  await onNode(page, 2);
  for (const [label, line] of [
    ["Reject appends", "reject 2"],
    ["Store but reject", "reject 2 stored"],
    ["Accept appends", "accept 2"],
    ["Tick", /^tick( 1)? on 2$/],
    ["Write", "propose 2 x=1"],
    ["Read", "read 2 x"],
    ["Read locally", "read 2 x local"],
    ["Isolate", "isolate 2"],
    ["Heal", "heal"],
    ["Compact", "compact 2"],
    ["Demote", "conf 1 add-learner 2"],
    ["Remove", "conf 1 remove 2"],
    ["Make leader", "transfer 1->2"],
    ["Campaign", "campaign 2"],
    ["Crash", "crash 2"],
    ["Restart", "restart 2"],
    ["Wipe disk", "wipe 2"],
    ["Recover", "recover 2"],
  ]) {
    await expectLine(page, inspector(page), label, line);
  }
});

test("each click on a message or on the transport appears as a line", async ({ page }) => {
  await press(page, "Write x=1");
  await inspect(page, inFlight(page).first());
  for (const label of ["Duplicate", "Hold", "Release", "Reject"]) {
    await expectLine(page, inspector(page), label, `${label.toLowerCase()} m13`);
  }
  await inspect(page, inFlight(page).first());
  await expectLine(page, inspector(page), "Deliver", "deliver m14");
  const expectPicked = async (label, line) => {
    await press(page, "Messages");
    await expectLine(page, group(page, "Messages"), label, line);
  };
  await expectPicked("Deliver one", "deliver m15");
  await expectPicked("Deliver all", "deliver");
  await expectPicked("Tick", /^tick( 1)?$/);
  await expectPicked("Settle", "settle");
  await expectLine(page, transport(page), "Step", /^run( 1)?$/);
  await expectLine(page, page, "Write x=2", "write x=2");
  await expectPicked("Drop all", "drop");
});

test("each change to the network appears as a line", async ({ page }) => {
  await openTab(page, "Network");
  await expectLine(page, inspector(page), "Cut", "cut 1->2");
  await expect(inspector(page)).toContainText("n1 cannot reach n2");
  await group(page, "On one side:").getByRole("checkbox", { name: "n3" }).check();
  await expectLine(page, inspector(page), "Partition", "partition 3 | 1,2");
  await expectLine(page, inspector(page), "Heal", "heal");
  await page.getByRole("textbox", { name: "Loss" }).fill("20");
  await expectLine(page, inspector(page), "Set", /^network loss=20/);
});

test("the console completes commands by Tab, and nodes by a click", async ({ page }) => {
  await commandLine(page).pressSequentially("cra");
  await commandLine(page).press("Tab");
  await expect(commandLine(page)).toHaveValue("crash ");
  await press(page.locator(".completions"), "3");
  await press(page, "Run");
  await expect(scriptLines(page)).toHaveText([...OPENING, "crash 3"]);
  await expect(commandLine(page)).toHaveValue("");
});

test("a click on a line goes to its moment", async ({ page }) => {
  await scriptLines(page).filter({ hasText: "campaign 1" }).click();
  await expect(node(page, 1)).toHaveAccessibleName(/candidate/);
  await expect(scriptLines(page)).toHaveText(OPENING);
});

test("the script can be edited and run again", async ({ page }) => {
  await onNode(page, 3, "Crash");
  await press(page, "Edit");
  await expect(editor(page)).toHaveValue(/campaign 1\nsettle\n+crash 3/);
  await editor(page).fill((await editor(page).inputValue()).replace("campaign 1", "campaign 2"));
  await press(page, "Run script");
  await expect(node(page, 2)).toHaveAccessibleName(/leader/);
  await expect(scriptLines(page)).toHaveText(["cluster 3 boot=empty", "campaign 2", "settle", "crash 3"]);
});

test("a bad command gives its cause and fix, and changes nothing", async ({ page }) => {
  const place = await timeline(page).inputValue();
  for (const [line, said] of [
    ["put x=1", /did you mean `write`/],
    ["crsh 1", /Line 1.*crsh.*did you mean.*crash/],
    ["crash 7", /Line 1.*no node 7.*the nodes are 1,2,3/],
    ["run 999999", /Line 1.*100,?000/],
  ]) {
    await type(page, line);
    await expect(page.getByRole("alert")).toContainText(said);
    await expect(commandLine(page)).toHaveValue(line);
    await expect(scriptLines(page)).toHaveText(OPENING);
    await expect(timeline(page)).toHaveValue(place);
  }
});

test("a script that fails part of the way keeps both the draft and the run", async ({ page }) => {
  const draft = "cluster 5\ncampaign 2\nsettle\ncrash 7\n";
  await press(page, "Edit");
  await editor(page).fill(draft);
  await press(page, "Run script");
  await expect(page.getByRole("alert")).toContainText(/Line 4.*no node 7.*the nodes are 1,2,3,4,5/);
  await expect(editor(page)).toHaveValue(draft);
  await expect(node(page, 1)).toHaveAccessibleName(/leader/);
  await press(page, "Discard", "Delete it");
  await expect(scriptLines(page)).toHaveText(OPENING);
});

test("markup in a value is shown as text", async ({ page }) => {
  await runScript(page, [...OPENING, 'propose 1 x="<b>1</b>"']);
  await expect(page.locator(".told")).toContainText("<b>1</b>");
  await expect(page.locator(".lens b")).toHaveCount(0);
  await expect(button(transport(page), "Step")).toBeEnabled();
});

test("a value that is cut at a # is stored as before, with a warning that shows how to quote", async ({ page }) => {
  await type(page, "propose 1 url=http://a/b#c");
  await expect(page.locator(".notices").getByRole("status")).toContainText('"http://a/b#c"');
  await type(page, 'propose 1 url="http://a/b#c"');
  await expect(page.locator(".notices").getByRole("status")).toHaveCount(0);
});
