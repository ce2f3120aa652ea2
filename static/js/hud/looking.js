// The GM's look at the table as a player: that player's screen, on which nothing can be done.
import { byId, el } from "../dom.js";
import { LOOKING_AS } from "../link.js";
import { state, whenNew } from "../state.js";

export function showLooking() {
  if (!LOOKING_AS) return;
  document.body.classList.add("looking");
  document.body.addEventListener("htmx:configRequest", (event) => {
    /** @type {CustomEvent} */ (event).detail.path += LOOKING_AS;
  });
  const back = el("a", { href: location.pathname, id: "looking" });
  byId("invite").replaceWith(back);
  whenNew(
    () => [state.view.seats],
    () => {
      back.textContent = `Viewing as ${state.view.seats[state.view.you.seat].name} · Back to the GM’s screen`;
    },
  );
}
