import { expect, test } from "./support/fixtures.js";
import { button, inspector, openPlayground, press, type } from "./support/page.js";

test("a stale read ends the all-clear, and the page names its cause", async ({ page, site }) => {
  await openPlayground(page, site);
  for (const line of ["isolate 3", "write x=1", "settle"]) await type(page, line);
  await expect(button(page, "✓ Safety holds")).toBeVisible();

  await type(page, "get x local at 3");
  await expect(button(page, "✓ Safety holds")).toBeHidden();
  await press(page, "✕ Not linearizable");
  await expect(inspector(page)).toContainText("Before it asked, c1 heard that x=1 succeeded. The read was local");
});
