// The options and errors of a fenced `raft` block.

import { WRITTEN, button, expectTheme, stateIn, stateOf, test } from "./support/embedding.js";
import { expect } from "./support/fixtures.js";

const script = "raftlens/fences.js";
const fence = (text) => `<pre><code class="language-raft">${text}</code></pre>`;

test("a switch can be off, in a fence and on the element", async ({ page, embed }) => {
  await page.setViewportSize({ width: 900, height: 4000 });
  const off = ["autoplay: false", "autoplay: No", "autoplay:off\n#| figure: false"].map((option) => fence(`#| ${option}\n${WRITTEN}`));
  const widgets = await embed(`${off.join("")}<raft-lens autoplay="false">${WRITTEN}</raft-lens>${fence(`#| autoplay: true\n${WRITTEN}`)}`, { script });
  await expect(button(widgets.last(), "Pause")).toBeVisible();
  for (const widget of (await widgets.all()).slice(0, -1)) {
    expect(await stateIn(widget)).toEqual(stateOf("cluster 3"));
    await expect(button(widget, "Play")).toBeVisible();
    await expect(button(widget, "Reset")).toBeVisible();
  }
});

test("an option that is unknown or misshapen is named, and the run still plays", async ({ page, embed }) => {
  const widget = await embed(fence(`#| start: end\n#| autoplya\n#| theme = dark\n#| autoplay: &lt;b>\n#| theme: drak\n${WRITTEN}`), { script });
  await expect(page.getByRole("alert")).toHaveText([/line 2.*"autoplya".*autoplay/, /line 3.*"theme = dark"/, /line 4.*"<b>".*true or false/, /line 5.*light or dark/]);
  expect(await stateIn(widget)).toEqual(stateOf(WRITTEN));
});

test("an error counts every line of the fence", async ({ embed }) => {
  const widget = await embed(fence("\n#| start: end\n#| theme: light\n\ncluster 3\ncampain 1"), { script });
  await expect(widget.getByRole("alert")).toContainText("Line 6,");
});

test("a value may be in quotes, or a list in brackets", async ({ embed }) => {
  const widget = await embed(fence(`#| theme: "dark"\n#| start: 'end'\n#| controls: [write, crash]\n${WRITTEN}`), { script });
  await expectTheme(widget, "dark");
  await expect(button(widget, "Write x=2")).toBeVisible();
});
