// One widget that fills an iframe, for hosts that allow no scripts of their own.
// The query gives its attributes, and the fragment may be a share link's.

import "./embed.js";

const query = new URLSearchParams(location.search);
const widget = document.createElement("raft-lens");
for (const name of ["lesson", "src", "start", "chapter", "twin", "panels", "controls", "figure", "playground", "theme", "autoplay"]) {
  const value = query.get(name);
  if (value !== null) widget.setAttribute(name, value);
}
if (location.hash) widget.setAttribute("link", location.hash);
addEventListener("hashchange", () => widget.setAttribute("link", location.hash));

document.documentElement.style.colorScheme = query.get("theme") ?? "";
document.body.style.margin = widget.style.margin = "0";
document.body.append(widget);
