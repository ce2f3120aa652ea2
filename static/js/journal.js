// What every table needs of the journal: word of a new page, and fetching the rest when it is wanted.
import { byId, find } from "./core/dom.js";
import { staticUrl, tableUrl } from "./core/server.js";
import { openPanel } from "./hud/panels.js";
import { stored } from "./kits/journal/stored.js";
import { watchUnread } from "./kits/journal/unread.js";
import { lazyKit } from "./ui/kits.js";

const panel = find("[data-panel=journal]", HTMLElement);

async function fetchJournal() {
  // The kit looks for its controls once, as it loads.
  if (!document.getElementById("journal-bar")) {
    const response = await fetch(tableUrl("journal"));
    if (!response.ok) throw new Error("The journal's panel was refused");
    panel.innerHTML = await response.text();
  }
  return import("./kits/journal/index.js");
}

const journal = lazyKit(fetchJournal, staticUrl("css/table/journal.css"));

export function watchJournal() {
  watchUnread(byId("new-pages"));
  panel.addEventListener("refresh", journal.load);
  addEventListener("click", async (event) => {
    const page = event.target instanceof Element && event.target.closest("[data-page]");
    if (!(page instanceof HTMLElement)) return;
    event.preventDefault();
    openPanel("journal");
    (await journal.load())?.follow(page.dataset.page ?? "");
  });
  if (stored.drafts.get().length || stored.place.get().length) journal.load();
}
