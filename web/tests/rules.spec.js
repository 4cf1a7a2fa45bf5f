// Breaking a rule, finding the run that goes wrong, and watching it beside its twin.
import { expect, expectAccessible, raftlens, test } from "./support/fixtures.js";
import {
  PHONE, button, dialog, expectNoSidewaysScroll, group, inspector, link, menu, node, openPlayground, openTab, pick, press, runScript, sentence,
  skipAnimation, timeline, transport, type,
} from "./support/page.js";

const ours = (page) => page.getByRole("group", { name: /^This run/ });
const twin = (page) => page.getByRole("group", { name: /^Its twin/ });
const linkTo = (site, script, change) => raftlens(["link", "--base", site.url, "--twin", change, "-"], script).trim();

async function breakRule(page, rule) {
  await pick(page, "Faults", "Break a rule…");
  await page.getByRole("combobox", { name: "Rule" }).selectOption(rule);
  await press(page, "Break it");
}

test("break commit-own-term, find the run, watch it beside its mended twin, and share it", async ({ page, site, browser }) => {
  await openPlayground(page, site);
  await breakRule(page, "commit-own-term");
  await expect(node(page, 2)).toHaveAccessibleName(/breaks commit-own-term/);
  await expect(sentence(page)).toContainText("raftlens does this");

  await press(page, "Find a run that breaks it");
  await expect(inspector(page)).toContainText("That proves nothing", { timeout: 90_000 });
  await press(page, "Try with batching=off", "Watch it beside its mended twin");
  await expect(sentence(page)).toContainText("No difference yet");
  await press(page, "Go to the first difference");
  await expect(sentence(page)).toContainText(/A correct node would have waited.*First difference/);

  await page.getByRole("combobox", { name: "Speed" }).selectOption("10×");
  await press(transport(page), "Play");
  await expect(ours(page)).toContainText("Leader completeness broken");
  await expect(button(transport(page), "Play")).toBeVisible();
  await expect(twin(page)).toContainText("Safety holds");
  await openTab(page, "Safety");
  await expect(inspector(page)).toContainText("broke the rule commit-own-term");

  await press(page, "Share");
  const address = await page.getByRole("textbox", { name: "Link to this moment" }).inputValue();
  expect(address).toContain("#/run/3.");
  const other = await browser.newPage();
  await other.goto(address);
  await expect(ours(other)).toContainText("Leader completeness broken");
  await expect(twin(other)).toContainText("Safety holds");
  await other.reload();
  await expect(twin(other)).toBeVisible();
  await other.close();
});

test("a search shows its progress, leaves the page usable and can be stopped", async ({ page, site }) => {
  await openPlayground(page, site);
  await openTab(page, "Rules");
  await press(page, "Find a run that breaks it");
  await expect(page.getByRole("progressbar", { name: "Searching" })).toBeVisible();
  await press(page, "Write x=1", "Stop");
  await expect(inspector(page)).toContainText(/stopped before it found a run. It looked at \d+ states?.*proves nothing/);
});

test("any claim can be asked for, and a bad one says why", async ({ page, site }) => {
  await openPlayground(page, site);
  await openTab(page, "Rules");
  const claim = page.getByRole("textbox", { name: "In which this holds" });
  await claim.fill("n3 is <b>king</b>");
  await claim.press("Enter");
  await expect(page.getByRole("alert")).toContainText("That is no claim");
  await claim.fill("n3 is leader");
  await press(page, "Find such a run", "Watch it");
  await expect(sentence(page)).toContainText("Elect n3 for term 2");
  await skipAnimation(page);
  await expect(node(page, 3)).toHaveAccessibleName(/^n3, leader/);
});

test("every rule on the page of rules can be seen to fail", async ({ page, site }) => {
  await page.goto(`${site.url}#/rules`);
  const failures = page.getByRole("button", { name: /^See it fail/ });
  await expect(failures).toHaveCount(16);
  await expect(page.getByRole("listitem").filter({ hasText: "save-vote" })).toContainText(/ready\.hs\(\).*phases\.rs:\d+/);
  for (let nth = 0; nth < 16; nth++) {
    await failures.nth(nth).click();
    await expect(sentence(page)).toContainText("No difference yet");
    await press(page, "Go to the first difference");
    await expect(sentence(page)).toContainText("First difference.");
    await page.goBack();
  }
});

test("a twin with another setting follows the reader, and says where it cannot", async ({ page, site }) => {
  await openPlayground(page, site);
  await openTab(page, "Twin");
  await press(page, "pre-vote=on");
  await expect(twin(page)).toContainText("Its twin, with pre-vote=on");
  await node(page, 3).click();
  await press(menu(page), "Crash");
  await expect(twin(page).getByRole("img", { name: /n3, down/ })).toBeVisible();
  await type(page, "campaign 2");
  await type(page, "drop vote");
  await expect(sentence(page)).toContainText("The twin cannot play “drop vote”");
  await press(page, "Close the twin");
  await expect(twin(page)).toBeHidden();
});

test("a branch from the shelf can be the twin", async ({ page, site }) => {
  await openPlayground(page, site);
  await type(page, "crash 2");
  await press(transport(page), "Back");
  await type(page, "crash 3");
  await press(page, "Runs");
  await press(group(dialog(page, "Runs"), "My run"), "Compare");
  await expect(twin(page)).toContainText("“My run”");
  await expect(sentence(page)).toContainText("The command is “crash 3” in this run, and “crash 2” in its twin.");
});

test("a node that the crate would panic on halts, and the page lives on", async ({ page, site }) => {
  await openPlayground(page, site);
  await runScript(page, ["campaign 1", "settle", "break 1 step-down-when-removed", "conf 1 remove 1", "propose 1 a=1", "settle"]);
  await expect(node(page, 1)).toHaveAccessibleName(/^n1, halted/);
  await type(page, "run 40");
  await expect(page.getByRole("button", { name: /^n[23], leader/ })).toBeVisible();
});

for (const colorScheme of ["light", "dark"]) {
  test(`twins stand side by side on a laptop, and all of it is accessible, in ${colorScheme}`, async ({ page, site }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(linkTo(site, "break 2 vote-once\ncampaign 1\ncampaign 3\ndeliver *->2\ndeliver 2->*\n", "mend"));
    await expect(twin(page)).toBeVisible();
    const [left, right] = [await ours(page).boundingBox(), await twin(page).boundingBox()];
    expect([left.y, left.x + left.width <= right.x + 1]).toEqual([right.y, true]);
    for (const tab of ["Rules", "Twin"]) {
      await openTab(page, tab);
      await expectAccessible(page, tab);
    }
    await press(page, "Close the inspector");
    await page.setViewportSize(PHONE);
    await timeline(page).press("ArrowLeft");
    await expect(twin(page)).toBeHidden();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page, "phone");
    await press(page, "Tools");
    await link(page, "What does each rule protect?").click();
    await expect(page.getByRole("heading", { name: "The rules of Raft" })).toBeVisible();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page, "rules");
  });
}
