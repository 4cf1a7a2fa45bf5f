// Measurements of the real page.

/** @typedef {import("@playwright/test").Browser} Browser */

/**
 * @param {number[]} samples
 * @param {number} percent
 */
const percentile = (samples, percent) => samples.toSorted((a, b) => a - b)[Math.floor(((samples.length - 1) * percent) / 100)];

/**
 * Opens the page with this script as the latest run on its shelf.
 * @param {import("@playwright/test").Page} page
 * @param {string} url
 * @param {string} script
 */
async function openWith(page, url, script) {
  await page.addInitScript((item) => localStorage.setItem("raftlens.shelf.0.1", item), `raftlens-shelf 1 run 1\nBench\nraftlens 1 999999\n${script}`);
  await page.goto(`${url}#/play`);
}

/** @param {Browser} browser */
async function onSlowLink(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 200_000 });
  return page;
}

/**
 * A first visit over a slow link, five times.
 * @param {Browser} browser
 * @param {string} url
 */
export async function firstLoad(browser, url) {
  const visits = [];
  for (let visit = 0; visit < 5; visit++) {
    const page = await onSlowLink(browser);
    await page.goto(`${url}#/play`, { waitUntil: "commit" });
    const usable = await page.waitForFunction(() => document.querySelector(".transport button") && performance.now());
    const seen = await page.evaluate(() => {
      const loads = /** @type {PerformanceResourceTiming[]} */ ([...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]);
      return { paint: performance.getEntriesByName("first-contentful-paint")[0].startTime, bytes: loads.reduce((sum, load) => sum + load.encodedBodySize, 0) };
    });
    visits.push({ ...seen, usable: Number(await usable.jsonValue()) });
    await page.close();
  }
  const [paint, usable] = [visits.map((visit) => visit.paint), visits.map((visit) => visit.usable)].map((times) => percentile(times, 50).toFixed(0));
  return `first load: ${visits[0].bytes} bytes gzipped; first picture ${paint} ms; usable ${usable} ms`;
}

/**
 * Frames while the lanes play a long run, and work while it is paused.
 * @param {Browser} browser
 * @param {string} url
 */
export async function playing(browser, url) {
  const writes = Array.from({ length: 2500 }, (_, nth) => `propose 1 k${nth}=1\nrun 4\n`).join("");
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await openWith(page, url, `cluster 7\ncampaign 1\nsettle\n${writes}`);
  await page.locator(".clock", { hasText: "tick 10000" }).waitFor({ timeout: 120_000 });
  await page.locator(".lanes .handle").first().waitFor();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");

  /**
   * Where the main thread's time goes during `work`, for each of its `parts`.
   * @param {number} parts
   * @param {() => Promise<unknown>} work
   */
  async function profile(parts, work) {
    const read = async () => Object.fromEntries((await devtools.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
    const before = await read();
    await work();
    const after = await read();
    const spent = (/** @type {string} */ kind) => (((after[`${kind}Duration`] - before[`${kind}Duration`]) * 1000) / parts).toFixed(1);
    return `script ${spent("Script")} ms, style ${spent("RecalcStyle")} ms, layout ${spent("Layout")} ms, all tasks ${spent("Task")} ms`;
  }

  const lines = [];
  for (const speed of ["1×", "10×", "60×"]) {
    await page.getByLabel("Speed").selectOption({ label: speed });
    await page.getByRole("button", { name: "Play", exact: true }).click();
    let frames = /** @type {number[]} */ ([]);
    const cost = await profile(600, async () => {
      frames = await page.evaluate(async () => {
        const times = /** @type {number[]} */ ([]);
        while (times.length <= 600) times.push(await new Promise(requestAnimationFrame));
        return times.slice(1).map((time, nth) => time - times[nth]);
      });
    });
    await page.getByRole("button", { name: "Pause" }).click();
    // Frames come on a 60 Hz beat, so one that took over 16.7 ms shows as 33.
    const onTime = frames.filter((frame) => frame < 25).length / frames.length;
    lines.push(`playing at ${speed}: ${(onTime * 100).toFixed(1)}% of ${frames.length} frames on time; a frame takes ${cost}`);
  }
  const backs = await page.getByRole("button", { name: "Back", exact: true }).evaluate(async (/** @type {HTMLElement} */ back) => {
    const times = [];
    for (let presses = 0; presses < 400; presses++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      back.click();
      // Yew draws in a microtask, and reading a size forces the layout.
      for (let turns = 0; turns < 5; turns++) await Promise.resolve();
      back.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times;
  });
  lines.push(`Back in the page, drawn: median ${percentile(backs, 50).toFixed(1)} ms, 95th percentile ${percentile(backs, 95).toFixed(1)} ms`);
  await page.waitForTimeout(1500);
  lines.push(`paused for 5 s: ${await profile(1, () => page.waitForTimeout(5000))}`);
  await page.close();
  return lines.join("\n");
}

/**
 * The wasm's memory once the page has played or refused a long run of heartbeats, and has then been given one more line.
 * @param {Browser} browser
 * @param {string} url
 * @param {number} ticks
 */
export async function quietRun(browser, url, ticks) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const made = await instantiate(source, imports);
      // The second file shares the memory of the first.
      if (made.instance.exports.memory) Object.assign(window, { wasmMemory: made.instance.exports.memory });
      return made;
    };
  });
  await openWith(page, url, "cluster 15 heartbeat-tick=1\ncampaign 1\nsettle\npropose 1 x=1");
  await page.getByRole("button", { name: "Script", exact: true }).click();
  const type = async (/** @type {string} */ line) => {
    await page.getByRole("textbox", { name: "Command" }).fill(line);
    await page.keyboard.press("Enter");
  };
  await type(`run ${ticks}`);
  const refusal = page.getByRole("alert").filter({ hasText: "past the limit" });
  await page.locator(".clock", { hasText: `tick ${ticks}` }).or(refusal).waitFor({ timeout: 300_000 });
  const isRefused = await refusal.isVisible();
  await type("tick");
  await page.locator(".clock", { hasText: `tick ${isRefused ? 1 : ticks + 1}` }).waitFor();
  const bytes = await page.evaluate(() => Reflect.get(window, "wasmMemory").buffer.byteLength);
  await page.close();
  return `run ${ticks} on 15 nodes, in the page: ${isRefused ? "refused" : "played"}; wasm memory ${(bytes / 1e6).toFixed(0)} MB`;
}

/**
 * From the press of the button to the result, for each rule that can break safety or linearizability.
 * @param {Browser} browser
 * @param {string} url
 */
export async function finding(browser, url) {
  const rules = "vote-once vote-by-log match-previous-entry commit-own-term save-vote sync-before-send apply-before-read answer-after-apply answer-by-id";
  const middle = "run 30\nwrite x=1\nwrite y=2\nrun 10\nisolate 3\nwrite x=3\nrun 25\nwrite x=4\ndeliver\n";
  const lines = ["find, in the page:"];
  for (const rule of rules.split(" ")) {
    const times = [];
    for (const opening of ["", middle]) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
      await openWith(page, url, `cluster 3 batching=off\n${opening}break 1,2,3 ${rule}`);
      const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
      for (const name of ["Cluster", "Rules"]) await button(name).click();
      const start = performance.now();
      await button("Find a run that breaks it").click();
      await button("Watch it beside its mended twin").waitFor({ timeout: 120_000 });
      times.push((performance.now() - start).toFixed(0));
      await page.close();
    }
    lines.push(`  ${rule}: ${times[0]} ms; from mid-run, ${times[1]} ms`);
  }
  return lines.join("\n");
}

/**
 * The chart of timeouts: its first points, all its trials, and the frames of a drag.
 * @param {Browser} browser
 * @param {string} url
 */
export async function trials(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${url}#/timeouts/timeouts=150..250`);
  await page.getByText("1000 trials.").waitFor();
  const { first, all, frames } = await page.getByRole("slider", { name: "Longest timeout" }).evaluate(async (/** @type {HTMLInputElement} */ slider) => {
    const frame = () => /** @type {Promise<number>} */ (new Promise(requestAnimationFrame)).then(() => performance.now());
    /** @param {number} stops */
    const move = (stops) => (slider.stepUp(stops), slider.dispatchEvent(new Event("input", { bubbles: true })), performance.now());
    /** @param {string} selector */
    const until = async (selector) => {
      do await frame();
      while (!document.querySelector(selector));
      return performance.now();
    };
    const start = move(1);
    const [first, all] = [(await until("[data-trial]")) - start, (await until("[aria-busy=false]")) - start];
    const frames = [];
    for (let nth = 0; nth < 100; nth++) frames.push(-move(nth % 2 ? 1 : -1) + (await frame()));
    return { first, all, frames };
  });
  await page.close();
  const drag = [50, 95].map((percent) => percentile(frames, percent).toFixed(0));
  return `1,000 trials in the page: first points ${first.toFixed(0)} ms, all ${all.toFixed(0)} ms; a frame of a drag: median ${drag[0]} ms, 95th percentile ${drag[1]} ms`;
}

/**
 * A first visit to a lesson over the slow link, five times.
 * @param {Browser} browser
 * @param {string} url
 */
export async function firstLesson(browser, url) {
  const times = [];
  for (let visit = 0; visit < 5; visit++) {
    const page = await onSlowLink(browser);
    await page.goto(`${url}lesson-followers-cannot-veto.html`, { waitUntil: "commit" });
    const isShown = () => document.querySelector(".stage svg") && document.querySelector(".lesson-body p") && performance.getEntriesByName("first-contentful-paint")[0] && performance.now();
    times.push(Number(await (await page.waitForFunction(isShown)).jsonValue()));
    await page.close();
  }
  return `a lesson's text and picture: ${percentile(times, 50).toFixed(0)} ms`;
}
