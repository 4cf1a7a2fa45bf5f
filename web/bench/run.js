// Prints every figure in docs/performance.md. ./dev bench builds what it needs first.

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { join } from "node:path";
import { serve } from "../tests/support/server.js";
import { finding, firstLesson, firstLoad, playing, quietRun, trials } from "./page.js";

const root = join(import.meta.dirname, "../..");
const server = await serve({ "/site/": join(root, "dist"), "/bench/": join(root, "target/bench") }, { gzip: true });
server.pages.set("/bench/index.html", "<!doctype html><title>bench</title>");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });

/**
 * Runs a workload in a fresh instance, whose memory then shows that workload's peak.
 * @param {string} name
 */
async function inChromium(name) {
  const page = await browser.newPage();
  await page.goto(`${server.origin}/bench/`);
  const figures = await page.evaluate(
    async ([script, name]) => {
      const wasm = await import(script);
      const { memory } = await wasm.default();
      return `${wasm.measure(name)}; wasm memory ${(memory.buffer.byteLength / 1e6).toFixed(0)} MB`;
    },
    ["/bench/raftlens-bench.js", name],
  );
  await page.close();
  return figures;
}

console.log(`${cpus().length} cores of ${cpus()[0].model}; Chromium ${browser.version()}\n`);
for (const name of ["throughput", "quiet", "quiet-refused", "counts", "linearizability", "find", "logs", "trials", "figure-16"]) {
  console.log(`${name}, native: ${execFileSync(join(root, "target/release/raftlens-bench"), [name], { encoding: "utf8" }).trim()}`);
}
for (const name of ["throughput", "seek", "run", "run-x10", "futures", "logs"]) {
  console.log(`${name}, Chromium: ${await inChromium(name)}`);
}
console.log(await firstLoad(browser, `${server.origin}/site/`));
console.log(await firstLesson(browser, `${server.origin}/site/`));
for (const ticks of [80_000, 100_000]) console.log(await quietRun(browser, `${server.origin}/site/`, ticks));
console.log(await playing(browser, `${server.origin}/site/`));
console.log(await trials(browser, `${server.origin}/site/`));
console.log(await finding(browser, `${server.origin}/site/`));

await browser.close();
server.close();
