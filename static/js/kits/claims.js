// The GM's word on someone who asks for a seat back.
import { button, byId, el, quiet } from "../core/dom.js";
import { call } from "../core/server.js";
import { state, whenNew } from "../core/state.js";
import { setContents } from "../ui/contents.js";
import { announce, toast } from "../ui/notices.js";

/** @param {(typeof state.claims)[number]} claim */
function card({ id, seat, code }) {
  const { name, role } = state.view.seats[seat];
  /** @param {boolean} granted */
  const rule = (granted) => async () => {
    const { error } = await call("claims", { claim: `${id}`, granted: `${granted}` }, "POST");
    if (error) toast(error.message);
  };
  const here = state.online.includes(seat);
  return el(
    "div",
    "card stack",
    el("strong", {}, `Someone says that they are ${name}`),
    quiet(`They ask for that seat back. Their screen shows ${code}.`),
    role === "gm" && el("span", "problem", "That is a GM’s seat."),
    here && el("span", "problem", `${name} is at the table now, on another screen.`),
    el("div", "row", button("Give it back", rule(true), "primary grow"), button("Refuse", rule(false))),
  );
}

export function prepare() {
  const open = () => state.claims.filter(({ seat }) => state.view.seats[seat]);
  whenNew(
    () => [state.claims, state.online, state.view.seats],
    () => setContents(byId("claims"), open().map(card)),
  );
  whenNew(
    () => [open().at(-1)?.id],
    () => open().length && announce("Someone asks for a seat back"),
  );
}
