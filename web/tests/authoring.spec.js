// Writing a lesson: its Markdown on the screen, and `raftlens preview`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, unpackEmbed } from "./support/embedding.js";
import { PROGRAM, expect, expectAccessible, raftlens } from "./support/fixtures.js";
import { PHONE, expectNoSidewaysScroll, expectStep, lessonStep, press } from "./support/page.js";

const OWN = readFileSync(join(import.meta.dirname, "fixtures/own-lesson.md"), "utf8");
const RICH = OWN.replace("n1 leads it.", `n1 leads it. <!-- Ask about this. -->

| Nodes | Quorum |
| :-: | --: |
| 3 | **2** |
| <img src=x> | \`3\` |

3. Third
   - Inside
4. [**Fourth**](https://example.org/)

> Quoted.

\`\`\`sh
etcdctl  member list
\`\`\``);

async function expectRichProse(scope) {
  await expect(scope.getByRole("columnheader")).toHaveText(["Nodes", "Quorum"]);
  await expect(scope.getByRole("cell")).toHaveText(["3", "2", "<img src=x>", "3"]);
  await expect(scope.getByRole("cell").last()).toHaveCSS("text-align", "right");
  await expect(scope.locator("ol")).toHaveAttribute("start", "3");
  await expect(scope.locator("ol")).toHaveCSS("list-style-type", "decimal");
  await expect(scope.locator("ol ul")).toHaveText("Inside");
  await expect(scope.getByRole("link", { name: "Fourth" })).toHaveAttribute("href", "https://example.org/");
  await expect(scope.locator("strong", { hasText: "Fourth" })).toBeVisible();
  await expect(scope.locator("blockquote")).toHaveText("Quoted.");
  expect(await scope.locator("pre").textContent()).toContain("etcdctl  member list");
  await expect(scope).not.toContainText("Ask about this");
}

const test = base.extend({
  /** An author's folder, far from the checkout. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "raftlens-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },

  /** Starts the program on own.md, and opens the address that it prints. */
  preview: async ({ page, folder }, use) => {
    let program;
    await use(async () => {
      program = spawn(PROGRAM, ["preview", "own.md", "--port", "0"], { cwd: folder });
      const [printed] = await once(program.stdout, "data", { signal: AbortSignal.timeout(30_000) });
      await page.goto(/http:\S+/.exec(printed)[0]);
    });
    await page.close();
    program?.kill();
  },
});

test("tables, numbered lists, quotes and code are drawn, and comments are not", async ({ page, embed, folder }) => {
  await page.setViewportSize(PHONE);
  writeFileSync(join(folder, "own.md"), RICH);
  const widget = await embed('<raft-lens src="own.json"></raft-lens>', { files: { "own.json": raftlens(["compile", join(folder, "own.md"), "-o", "-"]) } });
  await expectRichProse(lessonStep(widget));
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("with only the program, the preview draws every step of a lesson that is half written", async ({ page, folder, preview }) => {
  writeFileSync(join(folder, "own.md"), RICH.slice(0, RICH.indexOf("## Catching up")));
  await preview();
  await expectRichProse(page.getByRole("region", { name: /The cluster/ }));
  await expect(page.getByRole("region", { name: /One node down/ }).getByRole("img")).toHaveCount(2);
  await expectAccessible(page);
  writeFileSync(join(folder, "own.md"), RICH.slice(0, RICH.indexOf("## One node down")));
  await expect(page.getByRole("status")).toContainText("needs at least one prediction or task");
});

test("with the embed at hand it plays, follows each save, and keeps its place through a mistake", async ({ page, folder, preview }) => {
  const save = (text) => writeFileSync(join(folder, "own.md"), text);
  unpackEmbed(join(folder, "docs/raftlens"));
  save(OWN);
  await preview();
  const widget = page.locator("raft-lens");
  await press(widget, "Next step");
  await expectStep(widget, 2);
  save(OWN.replace("crash 3", "crsh 3"));
  await expect(page.getByRole("alert")).toContainText(/own.md: line 25.*did you mean `crash`/s);
  await expectStep(widget, 2);
  save(OWN.replace("while n3 is down", "meanwhile"));
  await expect(lessonStep(widget)).toContainText("a write meanwhile");
  await expect(page.getByRole("alert")).toBeHidden();

  const { port } = new URL(page.url());
  const statusOf = (path, headers) => new Promise((resolve) => get({ host: "127.0.0.1", port, path, headers }, (response) => resolve(response.resume().statusCode)));
  expect([await statusOf("/embed/embed.js"), await statusOf("/embed/../../own.md"), await statusOf("/", { host: "example.org" })]).toEqual([200, 404, 403]);
});
