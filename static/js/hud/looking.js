// The GM's look at the table as a player: that player's screen, on which nothing can be done.
import { byId, el, LOOKING_AS } from "../dom.js";
import { state, whenNew } from "../state.js";

export function showLooking() {
  if (!LOOKING_AS) return;
  document.body.classList.add("looking");
  const own = new URLSearchParams({ seat: document.body.dataset.seat ?? "" });
  const back = el("a", { href: `${location.pathname}?${own}`, id: "looking" });
  byId("invite").replaceWith(back);
  whenNew(
    () => [state.view.seats],
    () => {
      back.textContent = `Viewing as ${state.view.seats[state.view.you.seat].name} · Back to the GM’s screen`;
    },
  );
}
