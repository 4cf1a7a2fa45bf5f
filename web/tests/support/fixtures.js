import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { serve } from "./server.js";

export { expect };
export const ROOT = join(import.meta.dirname, "../../..");
export const DIST = process.env.RAFTLENS_DIST ?? join(ROOT, "dist");
export const PROGRAM = process.env.RAFTLENS_PROGRAM ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/raftlens");

/** The program's standard output. */
export const raftlens = (args, input) => execFileSync(PROGRAM, args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });

/** Adds a rule that this version of axe leaves off. It goes on after a finding, so that one run reports them all. */
export async function expectAccessible(page, place) {
  const rules = { "label-content-name-mismatch": { enabled: true } };
  // Legacy mode opens no second page for each check. It skips only frames from other origins, and we have none.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ rules, resultTypes: ["violations"] }).analyze();
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`)), place).toEqual([]);
}

export const test = base.extend({
  /** The built site, under a sub-path as on a project's pages. */
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve({ "/some/where/": DIST });
      const url = `${server.origin}/some/where/`;
      await use({ ...server, url, playground: `${url}#/play` });
      server.close();
    },
    { scope: "worker" },
  ],

  /** Fails any test that leaves something in the console, or asks another host for anything. */
  complaints: [
    async ({ context }, use) => {
      const complaints = [];
      context.on("console", (message) => complaints.push(message.text()));
      context.on("weberror", (error) => complaints.push(String(error.error())));
      context.on("request", (request) => {
        const { hostname, protocol, href } = new URL(request.url());
        if (hostname !== "127.0.0.1" && protocol.startsWith("http")) complaints.push(`asked for ${href}`);
      });
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
});
