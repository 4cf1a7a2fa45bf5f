// The main flows in Firefox, over WebDriver.

import { test as base, expect } from "@playwright/test";
import { join } from "node:path";
import { Builder, By, Key } from "selenium-webdriver";
import { Options, ServiceBuilder } from "selenium-webdriver/firefox.js";
import { WRITTEN, fragmentOf, hostPage, stateOf } from "./support/embedding.js";
import { DIST } from "./support/fixtures.js";
import { serve } from "./support/server.js";

function startFirefox() {
  const prefix = process.env.FIREFOX_PREFIX;
  const options = new Options().addArguments("--headless", "--width=1280", "--height=900").setPreference("ui.prefersReducedMotion", 1);
  const builder = new Builder().forBrowser("firefox").setFirefoxOptions(options);
  process.env.SE_AVOID_STATS = "true";
  if (prefix) {
    options.setBinary(join(prefix, "bin/FirefoxApp/firefox"));
    builder.setFirefoxService(new ServiceBuilder(join(prefix, "bin/geckodriver")).setEnvironment({ ...process.env, LD_LIBRARY_PATH: join(prefix, "lib") }));
  }
  return builder.build();
}

/** The first element shown, in the page or in its widget, that matches `selector` and has this name. */
function find(selector, name) {
  const root = document.querySelector("raft-lens")?.shadowRoot ?? document;
  const isNamed = (element) => !name || (element.ariaLabel ?? element.textContent).trim() === name;
  return [...root.querySelectorAll(selector)].find((element) => element.checkVisibility() && isNamed(element));
}

class Reader {
  constructor(driver, site) {
    Object.assign(this, { driver, site });
  }

  async open(path) {
    await this.driver.get(this.site.origin + path);
    await this.driver.executeScript(() => {
      window.errors = [];
      addEventListener("error", ({ message }) => window.errors.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
    });
  }

  embed(body, script = "/embed.js") {
    this.site.pages.set("/host.html", hostPage(body, script));
    return this.open("/host.html");
  }

  element(selector, name) {
    return this.driver.wait(() => this.driver.executeScript(find, selector, name), 15_000, `there is no ${selector} ${name ?? ""}`);
  }

  async press(...names) {
    for (const name of names) await (await this.element("button, a", name)).click();
  }

  /** Near its corner, since messages can lie over its middle. */
  async onNode(id, name) {
    await this.driver.actions().move({ origin: await this.element(`.handle[data-subject="n${id}"]`), x: -30 }).click().perform();
    await this.press(name);
  }

  sees(selector, text) {
    return expect.poll(async () => (await this.driver.executeScript(`return (${find})(arguments[0])?.textContent`, selector)) ?? "", { timeout: 45_000 }).toMatch(text);
  }

  state() {
    return this.driver.executeScript(async () => {
      const widget = await customElements.whenDefined("raft-lens").then(() => document.querySelector("raft-lens"));
      return widget.ready.then(() => widget.state());
    });
  }
}

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  reader: async ({}, use) => {
    const [driver, site] = [await startFirefox(), await serve({ "/": DIST })];
    await use(new Reader(driver, site));
    const errors = await driver.executeScript(() => window.errors ?? []).finally(() => driver.quit());
    site.close();
    expect(errors).toEqual([]);
  },
});

test("a newcomer writes a value, crashes a node and sees the value survive", async ({ reader }) => {
  await reader.open("/");
  await reader.press("Try it: what is Raft for?", "Write x=1");
  await reader.sees(".feedback", /^Done/);
  await reader.press("Next step", "Next step", 'A write is "done", but n2 never gets it');
  await reader.sees(".feedback", /^Right/);
  await reader.press("Next step", "Next step");
  await reader.onNode(1, "Crash");
  await reader.press("Play");
  await reader.sees(".feedback", /^Done.*survived/);
});

test("the playground takes clicks, keys and lines, keeps its run and shares it", async ({ reader }) => {
  await reader.open("/#/play");
  await reader.onNode(2, "Reject appends");
  await reader.press("Write x=1", "Script");
  await (await reader.element(".console textarea")).sendKeys("deliver", Key.ENTER);
  await reader.sees(".told", /n2 rejects|n3 stores/);
  await (await reader.element("button", "Step")).sendKeys(Key.ARROW_RIGHT);
  await reader.sees(".told", /commits.*x=1/);
  await reader.driver.navigate().refresh();
  await reader.sees(".told", /commits.*x=1/);
  await reader.press("Share");
  await reader.open(`/frame.html${new URL(await (await reader.element("textarea", "Link to this moment")).getProperty("value")).hash}`);
  expect((await reader.state()).entries.at(-1)).toMatchObject({ data: "x=1", fate: "committed" });
});

test("a broken rule's run is found, and shown beside its twin", async ({ reader }) => {
  await reader.open(`/${fragmentOf("cluster 3\nbreak 1,2,3 vote-once\n")}`);
  await reader.press("Cluster", "Rules", "Find a run that breaks it");
  await reader.press("Watch it beside its mended twin");
  await reader.sees(".twins", /Its twin/);
});

test("a pasted log line is explained, and seen happening", async ({ reader }) => {
  await reader.open("/#/messages");
  await (await reader.element("textarea")).sendKeys("to_commit 9 is out of range [last_index 0]");
  await reader.press("See it happen");
  await reader.sees(".quotation", /to_commit \d+ is out of range/);
});

test("a widget in a flex column plays the same run, resets, and follows a wrapper's theme", async ({ reader }) => {
  await reader.embed(`<div dir="rtl" style="display: flex; flex-direction: column; align-items: center"><raft-lens start="end">${WRITTEN}</raft-lens></div>`);
  expect(await reader.state()).toEqual(stateOf(WRITTEN));
  expect((await (await reader.element("svg.lanes")).getRect()).width).toBeGreaterThan(600);
  await reader.onNode(3, "Crash");
  expect(await reader.state()).toEqual(stateOf(`${WRITTEN}crash 3`));
  await reader.press("Reset");
  expect(await reader.state()).toEqual(stateOf(WRITTEN));
  await reader.driver.executeScript((wrapper) => (wrapper.style.color = "white"), await reader.driver.findElement(By.css("main > div")));
  await expect.poll(async () => (await reader.element(".lens")).getCssValue("color-scheme")).toBe("dark");
});

test("a fence becomes a lesson, or a figure that plays", async ({ reader }) => {
  const fence = (text) => reader.embed(`<pre><code class="language-raft">${text}</code></pre>`, "/fences.js");
  await fence("#| lesson: followers-cannot-veto");
  await reader.press("Next step", "Show me");
  await reader.sees(".feedback", /^That is one way/);
  await fence(`#| figure\n${WRITTEN}`);
  await reader.sees(".told", /x=1/);
  await reader.press("Play");
  await reader.sees(".told", /n1 is elected in term 2/);
});
