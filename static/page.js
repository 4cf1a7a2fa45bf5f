import { guard } from "./host.js";
import init, { loadTheRest, startPage } from "./raftlens-web.js";
import { surviveTranslation } from "./translation.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

// Without these, the browser would leave the page to show a dropped file.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(name, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

guard(app);
await init();
// A page that already shows its text keeps it, until all that replaces it is here.
if (app.querySelector(".article, .guided")) await loadTheRest();
// Going back or forward between two of the site's files changes more than the fragment.
addEventListener("popstate", ({ state }) => state && setTimeout(() => dispatchEvent(new Event("hashchange"))));
startPage(app);
surviveTranslation(app);
// Whoever touches the page will soon want a panel or a dialog.
for (const name of ["pointermove", "pointerdown", "keydown", "dragenter"]) addEventListener(name, () => void loadTheRest(), { once: true });
