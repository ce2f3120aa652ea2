// The GM's word on someone who asks for a seat back.
import { button, byId, el, quiet } from "../core/dom.js";
import { call } from "../core/server.js";
import { state, whenNew } from "../core/state.js";
import { listOf } from "../hud/prompts.js";
import { setContents } from "../ui/contents.js";
import { announce, toast } from "../ui/notices.js";

/** @typedef {(typeof state.claims)[number]} Claim */

/** @param {number[]} ids @param {boolean} granted */
async function settle(ids, granted) {
  for (const id of ids) {
    const { error } = await call("claims", { claim: `${id}`, granted: `${granted}` }, "POST");
    if (error) return toast(error.message);
  }
}

/** A group that comes by a new address asks all at once. Any doubt is left to its own card. @param {Claim[]} claims */
function allAtOnce(claims) {
  const plain = claims.filter(
    ({ id, seat }) =>
      state.view.seats[seat].role !== "gm" &&
      !state.online.includes(seat) &&
      !claims.some((other) => other.seat === seat && other.id !== id),
  );
  if (plain.length < 2) return [];
  const names = listOf(plain.map(({ seat }) => state.view.seats[seat].name));
  const ids = plain.map(({ id }) => id);
  const giving = button("Give them all back", () => settle(ids, true), "primary");
  return [el("div", "card stack", el("strong", {}, `${names} ask for their seats`), giving)];
}

/** @param {Claim} claim */
function card({ id, seat, code }) {
  const { name, role } = state.view.seats[seat];
  /** @param {boolean} granted */
  const rule = (granted) => () => settle([id], granted);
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
    () => setContents(byId("claims"), [...allAtOnce(open()), ...open().map(card)]),
  );
  whenNew(
    () => [open().at(-1)?.id],
    () => open().length && announce("Someone asks for a seat back"),
  );
}
