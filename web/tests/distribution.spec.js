// The npm tarball and the installed program, used away from the checkout.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { TARBALL, WRITTEN, fragmentOf, hostPage, stateIn, stateOf, test as base } from "./support/embedding.js";
import { ROOT, expect } from "./support/fixtures.js";

const TARGET = join(ROOT, "target/distribution");

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "raftlens-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
});

test("the tarball installs in an empty folder, with working widgets and types", async ({ page, folder, startServer }) => {
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  run(folder, "npm", "install", "--offline", "--no-audit", "--no-fund", TARBALL);
  const installed = join(folder, "node_modules/raftlens-embed");
  expect(readdirSync(installed)).toEqual(expect.arrayContaining(["README", "LICENSE-MIT", "LICENSE-APACHE", "NOTICES.txt"]));
  // A bundler would take embed.js away from the files that it needs.
  for (const name of ["raftlens-embed", "raftlens-embed/embed.js"]) {
    expect(() => run(folder, "node", "--print", `require.resolve("${name}")`)).toThrow(/ERR_PACKAGE_PATH_NOT_EXPORTED/);
  }

  const body = `<raft-lens lesson="followers-cannot-veto"></raft-lens><pre><code class="language-raft">#| start: end\n${WRITTEN}</code></pre>`;
  writeFileSync(join(folder, "index.html"), hostPage(body, "node_modules/raftlens-embed/fences.js"));
  const { origin } = await startServer({ "/": folder });
  await page.goto(origin);
  await expect(page.locator("raft-lens").first()).toContainText("A write that nobody likes");
  expect(await stateIn(page.locator("raft-lens").last())).toEqual(stateOf(WRITTEN));
  await page.goto(`${origin}/node_modules/raftlens-embed/frame.html${fragmentOf(WRITTEN)}`);
  expect(await stateIn(page.locator("raft-lens"))).toEqual(stateOf(WRITTEN));

  cpSync(join(import.meta.dirname, "fixtures/uses-types.ts"), join(folder, "uses-types.ts"));
  const tsc = join(ROOT, "web/node_modules/.bin/tsc");
  expect(run(folder, tsc, "--strict", "--noEmit", "--module", "nodenext", "uses-types.ts")).toBe("");
});

test.describe("the program", () => {
  // One after the other, so that the second finds the dependencies built.
  test.describe.configure({ mode: "default", timeout: 20 * 60_000 });

  function installAndUse(folder, ...source) {
    // Cargo takes a git source that it has built before as unchanged, whatever its commit.
    run(ROOT, "cargo", "clean", "--package", "raftlens", "--package", "raftlens-host", "--package", "raftlens-macros", "--target-dir", TARGET);
    const unoptimised = ["raft", "raftlens", "raftlens-host"].flatMap((name) => ["--config", `profile.dev.package.${name}.opt-level=0`]);
    run(folder, "cargo", "install", "--debug", ...unoptimised, "--config", "profile.dev.debug=false", "--locked", "--root", folder, "--target-dir", TARGET, ...source);
    const program = (...args) => run(folder, join(folder, "bin/raftlens"), ...args);
    writeFileSync(join(folder, "write.raft"), WRITTEN);
    cpSync(join(import.meta.dirname, "fixtures/own-lesson.md"), join(folder, "own.md"));
    expect(JSON.parse(program("run", "--json", "write.raft"))).toEqual(stateOf(WRITTEN));
    expect(program("render", "write.raft")).toMatch(/<svg.*x=1/s);
    expect(program("link", "write.raft")).toContain(fragmentOf(WRITTEN));
    program("compile", "own.md");
    expect(readFileSync(join(folder, "own.json"), "utf8")).toContain("Our cluster has three nodes");
  }

  test("installs from a git URL", ({ folder }) => {
    // A repository of the files as they are now: the checkout may be shallow, or have uncommitted changes.
    const repository = join(folder, "repository");
    const listed = (...which) => run(ROOT, "git", "ls-files", "-z", ...which).split("\0").filter(Boolean);
    const deleted = listed("--deleted");
    for (const file of listed("--cached", "--others", "--exclude-standard")) {
      if (!deleted.includes(file)) cpSync(join(ROOT, file), join(repository, file), { verbatimSymlinks: true });
    }
    run(repository, "git", "init");
    run(repository, "git", "add", ".");
    run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "--no-gpg-sign", "--message", "Copy");
    installAndUse(folder, "--git", pathToFileURL(repository).href, "raftlens");
  });

  test("installs from the packaged crates", ({ folder }) => {
    const helpers = ["raftlens-host", "raftlens-macros"];
    const names = [...helpers, "raftlens"];
    run(ROOT, "cargo", "package", ...names.flatMap((name) => ["--package", name]), "--locked", "--allow-dirty", "--no-verify", "--target-dir", TARGET);
    const [, version] = /^version = "(.*)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"));
    for (const name of names) run(folder, "tar", "-xzf", join(TARGET, `package/${name}-${version}.crate`));
    for (const name of names) {
      for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
        expect(readFileSync(join(folder, `${name}-${version}`, licence), "utf8")).toBe(readFileSync(join(ROOT, licence), "utf8"));
      }
    }
    // No registry has the other two, so the unpacked ones stand in.
    const patches = helpers.flatMap((name) => ["--config", `patch.crates-io.${name}.path=${JSON.stringify(join(folder, `${name}-${version}`))}`]);
    run(join(folder, `raftlens-${version}`), "cargo", "update", "--workspace", ...patches);
    installAndUse(folder, "--path", `raftlens-${version}`, ...patches);
  });
});
