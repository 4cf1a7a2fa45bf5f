// Defines <raft-lens>. Everything else is fetched when the first one nears the viewport.

const END = 2 ** 32 - 1;

// The frame is a size container, and so has no width of its own. The room's first track gives it one.
// The room's transition reports each change in the colour that it inherits, whatever the cause.
const placeholder = new CSSStyleSheet();
placeholder.replaceSync(`
:host { display: block; margin: 1em 0 }
:host([hidden]) { display: none }
.room { display: grid; grid-template-columns: minmax(0, 60em) 1fr; transition: color 1ms }
.room > .raftlens.frame { grid-column: 1 / -1; container-type: inline-size }
.frame:empty::before { content: ""; display: block; height: 600px }
.fixed .frame:empty::before, .fixed .frame > * { height: 400px }
@container (width < 640px) { .fixed.double .frame:empty::before, .fixed.double .frame > * { height: 680px } }
.unloaded { display: none; white-space: pre-wrap }
@media print { .room:has(> :empty) { display: none } .room:has(> :empty) + .unloaded { display: block } }`);

const ENGINE_FILES = ["engine.js", "host.js", "translation.js", "raftlens-web.js", "raftlens-web_bg.wasm", "raftlens.css"];

async function startEngine() {
  const module = await import("./engine.js");
  return { ...module, styles: await module.start() };
}

/** After a site is deployed again, the cache can hold files of two builds. So a second try passes the cache by. */
async function loadEngine() {
  try {
    return await startEngine();
  } catch {
    const refresh = (/** @type {string} */ file) => fetch(new URL(file, import.meta.url), { cache: "reload" }).then((it) => it.blob());
    await Promise.allSettled(ENGINE_FILES.map(refresh));
    return startEngine();
  }
}

/** @type {ReturnType<typeof loadEngine> | undefined} */
let engine;

/** @type {Set<RaftLens>} */
const connected = new Set();

/**
 * Light text means a dark page, whichever tool made it so.
 * @param {Element} element
 */
function hasLightText(element) {
  const { color } = getComputedStyle(element);
  const [first = 0, green = 0, blue = 0] = (color.replace(/^color\(\S+/, "").match(/[\d.]+/g) ?? []).map(Number);
  if (color.startsWith("rgb")) return 0.3 * first + 0.6 * green + 0.1 * blue > 128;
  return first > (/^l/.test(color) ? 50 : 0.55);
}

export class RaftLens extends HTMLElement {
  static observedAttributes = ["lesson", "src", "link", "start", "chapter", "twin", "panels", "controls", "figure", "playground", "theme"];

  static {
    addEventListener("beforeprint", () => connected.forEach((element) => element.#prepareForPaper()));
  }

  /** A browser prints without waiting, so once the engine is here the others open too, one at a time. */
  static #openAnother() {
    void [...connected].find((other) => !other.#loading)?.ready;
  }

  #shadow = this.attachShadow({ mode: "open" });
  #frame = Object.assign(document.createElement("div"), { className: "raftlens frame embedded", lang: "en", dir: "ltr" });
  #room = Object.assign(document.createElement("div"), { className: "room" });
  #standIn = Object.assign(document.createElement("pre"), { className: "unloaded" });
  /** What `src` is relative to: as for an image, the page's address at the moment it was set. */
  #base = this.baseURI;
  /** @type {import("./raftlens-web.js").Widget | undefined} */
  #widget;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** Tells a load whether a later one has replaced it. */
  #generation = 0;
  #isOnScreen = false;
  #playsWhenSeen = false;
  #reported = "";
  /** How many of the lesson's answers and tasks the host has been told of. */
  #told = 0;
  /** @type {(() => void)[]} */
  #waiters = [];
  /** @type {(() => void) | undefined} */
  #unguard;
  #nearness = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && void this.ready, { rootMargin: "300px" });
  #edits = new MutationObserver(() => this.#reload());
  #visibility = new IntersectionObserver((entries) => this.#setOnScreen(entries.at(-1)?.isIntersecting ?? false));

  constructor() {
    super();
    this.#shadow.adoptedStyleSheets = [placeholder];
    this.#room.append(this.#frame);
    this.#shadow.append(this.#room, this.#standIn);
    this.#room.addEventListener("transitionend", ({ target }) => target === this.#room && this.#matchTheme());
    // Docs tools turn the page on arrows and letters, and cannot see that a field in here has the focus.
    this.#frame.addEventListener("keydown", (event) => {
      if (/^(.|Arrow.+)$/.test(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    });
    // A framework may reuse the element for another page's scenario.
    this.#edits.observe(this, { childList: true, characterData: true, subtree: true });
  }

  connectedCallback() {
    connected.add(this);
    this.#matchTheme();
    this.#nearness.observe(this);
    this.#visibility.observe(this);
  }

  disconnectedCallback() {
    // An element that is merely moved is connected again before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      connected.delete(this);
      this.#nearness.disconnect();
      this.#visibility.disconnect();
      this.#release();
    });
  }

  /**
   * @param {string} name
   * @param {string | null} [before]
   * @param {string | null} [after]
   */
  attributeChangedCallback(name, before, after) {
    this.#room.classList.toggle("fixed", this.#isOn("figure"));
    this.#room.classList.toggle("double", this.hasAttribute("twin"));
    const hasMoved = name === "src" && this.#base !== this.baseURI;
    if (hasMoved) this.#base = this.baseURI;
    if (name === "theme") this.#matchTheme();
    else if (before !== after || hasMoved) this.#reload();
  }

  /** @returns {Promise<void>} */
  get ready() {
    if (this.#edits.takeRecords().length) this.#release();
    if (!this.#loading) {
      this.#loading = this.#load();
      // The widget shows its own failure, so a host need not handle it.
      this.#loading.catch(() => {});
    }
    return this.#loading;
  }

  state() {
    return /** @type {import("./embed.d.ts").State} */ (JSON.parse(this.#live.state()));
  }

  /** @param {string} text */
  async run(text) {
    await this.ready;
    await this.#perform(this.#live, (widget) => widget.run(String(text))).catch((error) => {
      this.#fire("error", { message: error.message });
      throw error;
    });
    return this.state();
  }

  play() {
    const widget = this.#live;
    this.#playsWhenSeen = !this.#isOnScreen;
    if (this.#isOnScreen) widget.play();
  }

  pause() {
    this.#playsWhenSeen = false;
    this.#live.pause();
  }

  /** @param {number | string} step */
  seek(step) {
    this.#live.seek(toStep(step));
    this.#playsWhenSeen = false;
  }

  reset() {
    this.#live.reset();
    this.#playsWhenSeen = false;
  }

  /**
   * Frameworks and fences write a switch that is off as "false", and do not leave it out.
   * @param {string} name
   */
  #isOn(name) {
    return !/^(false|no|off|0)$/i.test(this.getAttribute(name) ?? "off");
  }

  #matchTheme() {
    const theme = this.getAttribute("theme");
    this.#frame.classList.toggle("dark", theme === "dark" || (theme !== "light" && hasLightText(this)));
  }

  #prepareForPaper() {
    const source = this.getAttribute("lesson") ?? this.getAttribute("src") ?? this.#script;
    this.#standIn.textContent = `This raftlens figure had not loaded. Print again to see it.\n${source}`;
    void this.ready;
  }

  /** Line 1 is the one after the opening tag. */
  get #script() {
    return (this.textContent ?? "").replace(/^[ \t]*\n/, "").trimEnd();
  }

  /** Null if it has its own text. */
  get #address() {
    const [lesson, src] = [this.getAttribute("lesson"), this.getAttribute("src")];
    if (lesson !== null) return new URL(`lessons/${encodeURIComponent(lesson)}.json`, import.meta.url).href;
    return src === null ? null : new URL(src, this.#base).href;
  }

  /**
   * @param {string} message
   * @param {boolean} hasEngine
   */
  #showFailure(message, hasEngine) {
    /** @type {(textContent: string, onclick: () => void) => HTMLElement} */
    const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
    const box = Object.assign(document.createElement("div"), { className: "failure" });
    box.append(Object.assign(document.createElement("p"), { role: "alert", textContent: `raftlens: ${message}` }));
    if (!hasEngine || this.#address !== null) box.append(button("Try again", () => this.#reload()));
    // A page never fetches a script module twice, so only a new page can use one that has been replaced.
    if (!hasEngine) box.append(button("Reload the page", () => location.reload()));
    this.#frame.replaceChildren(box);
  }

  get #live() {
    if (!this.#widget) throw new Error("This <raft-lens> is not ready: await its `ready` first.");
    return this.#widget;
  }

  /** @returns {Promise<void>} */
  async #load() {
    const generation = ++this.#generation;
    const isStale = () => generation !== this.#generation;
    /** @type {import("./raftlens-web.js").Widget | undefined} */
    let widget;
    let hasEngine = false;
    try {
      engine ??= loadEngine().catch((error) => {
        engine = undefined;
        throw error;
      });
      const { Widget, host, styles, opener, playgroundAt, surviveTranslation } = await engine;
      hasEngine = true;
      if (isStale()) return this.#loading;
      setTimeout(RaftLens.#openAnother);
      this.#shadow.adoptedStyleSheets = [styles, placeholder];
      const isFigure = this.#isOn("figure");
      const open = await opener(this.#address, this.getAttribute("link"), this.#script, this.textContent ?? "");
      if (host.aborted()) throw new Error(host.aborted());
      widget = new Widget(() => queueMicrotask(() => this.#changed()));
      const start = toStep(this.getAttribute("start") ?? (isFigure ? "end" : 0));
      await open((request) => this.#perform(/** @type {import("./raftlens-web.js").Widget} */ (widget), request), start);
      const twin = this.getAttribute("twin");
      if (twin !== null && !isStale()) await this.#perform(widget, (it) => it.compare(twin));
      if (!isStale()) {
        if (this.hasAttribute("link") && this.hasAttribute("start")) widget.seek(start);
        const chapter = this.getAttribute("chapter");
        if (chapter !== null) widget.seekChapter(chapter);
        const root = document.createElement("div");
        const playground = playgroundAt(this.getAttribute("playground"), this.baseURI);
        widget.mount(root, this.getAttribute("panels"), this.getAttribute("controls"), isFigure, playground);
        // A lesson plays its step as it opens, unless the author has said no.
        if (this.hasAttribute("autoplay") && !this.#isOn("autoplay")) widget.pause();
        this.#frame.replaceChildren(root);
        this.#unguard = host.guard(this.#frame);
        surviveTranslation(root);
        this.#widget = widget;
        this.#reported = widget.status().join();
        this.#told = 0;
        this.#playsWhenSeen = this.#isOn("autoplay") && !host.prefersReducedMotion();
        this.#setOnScreen(this.#isOnScreen);
        return this.#fire("ready", position(widget));
      }
    } catch (error) {
      if (!isStale()) {
        widget?.free();
        const message = error instanceof Error ? error.message : String(error);
        this.#showFailure(message, hasEngine);
        this.#fire("error", { message });
        throw new Error(message, { cause: error });
      }
    }
    widget?.free();
    return this.#loading;
  }

  /**
   * A long script is played in slices, so wait for the last one.
   * @param {import("./raftlens-web.js").Widget} widget
   * @param {(widget: import("./raftlens-web.js").Widget) => void} request
   */
  async #perform(widget, request) {
    const generation = this.#generation;
    const nextChange = async () => {
      await new Promise((resolve) => this.#waiters.push(() => resolve(undefined)));
      if (generation !== this.#generation) throw new Error("The widget was removed or reloaded.");
    };
    while (widget.status()[4]) await nextChange();
    request(widget);
    while (widget.status()[4]) await nextChange();
    const notice = widget.notice();
    if (notice) throw new Error(notice);
  }

  #changed() {
    this.#waiters.splice(0).forEach((wake) => wake());
    const status = this.#widget?.status().join();
    if (this.#widget && status && status !== this.#reported) {
      this.#reported = status;
      this.#fire("change", position(this.#widget));
    }
    const reports = /** @type {[string, object][]} */ (JSON.parse(this.#widget?.reports(this.#told) ?? "[]"));
    this.#told += reports.length;
    for (const [name, detail] of reports) this.#fire(name, detail);
  }

  /** @param {boolean} isOnScreen */
  #setOnScreen(isOnScreen) {
    this.#isOnScreen = isOnScreen;
    // No transition runs while it is hidden.
    this.#matchTheme();
    if (!this.#widget) return;
    if (isOnScreen && this.#playsWhenSeen) {
      this.#playsWhenSeen = false;
      this.#widget.play();
    } else if (!isOnScreen && position(this.#widget).playing) {
      this.#playsWhenSeen = true;
      this.#widget.pause();
    }
  }

  #reload() {
    if (!this.#loading) return;
    this.#release();
    void this.ready;
  }

  #release() {
    this.#generation++;
    this.#unguard?.();
    this.#widget?.pause();
    this.#widget?.unmount();
    this.#widget?.free();
    this.#widget = this.#loading = undefined;
    this.#changed();
    this.#frame.replaceChildren();
  }

  /**
   * @param {string} name
   * @param {object} detail
   */
  #fire(name, detail) {
    this.dispatchEvent(new CustomEvent(`raftlens-${name}`, { detail, bubbles: true }));
  }
}

/** @param {number | string} step */
function toStep(step) {
  const number = step === "end" ? END : step === "start" ? 0 : Number(step);
  if (!(number >= 0)) throw new Error(`"${step}" is not a step: use a number, "start" or "end".`);
  return Math.min(number, END);
}

/** @param {import("./raftlens-web.js").Widget} widget */
function position(widget) {
  const [, step, steps, playing, , lessonStep] = widget.status();
  return { step, steps, playing: Boolean(playing), lessonStep };
}

if (!customElements.get("raft-lens")) customElements.define("raft-lens", RaftLens);
