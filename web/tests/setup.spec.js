// What ./dev says on a machine that has rustup, no micromamba, and the wrong version of a tool.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "./support/fixtures.js";

const RIGHT = { protoc: "echo libprotoc 3.21.12", "wasm-opt": "true", rustup: "echo building began; exit 3" };
const OLD_WASM_OPT = '[ "$1" = --version ] && echo wasm-opt version 108';

for (const [command, tools, advice] of [
  ["check", { protoc: "echo libprotoc 29.3" }, /needs protoc 3, and this machine has libprotoc 29.3. Install/],
  ["serve", { protoc: "exit 127" }, /needs protoc 3, and this machine has none. Install/],
  ["build", { "wasm-opt": OLD_WASM_OPT }, /needs wasm-opt 121, and this machine has wasm-opt version 108. Install/],
  ["test", { "wasm-opt": OLD_WASM_OPT }, /needs wasm-opt 121/],
]) {
  test(`./dev ${command} names the ${Object.keys(tools)} to install, before it builds anything`, () => {
    const folder = test.info().outputPath("bin");
    mkdirSync(folder);
    for (const [name, body] of Object.entries({ ...RIGHT, ...tools })) writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    const { status, stdout, stderr } = spawnSync(join(ROOT, "dev"), [command], { env: { PATH: `${folder}:/usr/bin:/bin`, HOME: folder }, encoding: "utf8" });
    expect({ status, stdout, stderr }).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(advice) });
  });
}
