// Choosing whom something is given to: everyone, or some of the seats.
import { el, quiet } from "../core/dom.js";
import { state } from "../core/state.js";

let made = 0;

/**
 * `value` gives a command's `seats`: null for everyone, and otherwise those that are ticked, which may be none.
 * @param {string[] | null} chosen At first.
 * @param {(seats: string[] | null) => void} [onchange]
 */
export function seatChoice(chosen, onchange) {
  const name = `seat-choice-${made++}`;
  const [everyone, some] = [!chosen, Boolean(chosen)].map((checked) =>
    el("input", { type: "radio", name, checked }),
  );
  const seats = ["player", "spectator"].flatMap((role) =>
    Object.entries(state.view.seats).filter(([, seat]) => seat.role === role),
  );
  const boxes = seats.map(([id]) => el("input", { type: "checkbox", checked: chosen?.includes(id) }));
  const rows = seats.map(([, seat], index) =>
    el("label", "flag", boxes[index], seat.name, seat.role === "spectator" && quiet("(a shared screen)")),
  );
  const list = el("div", { className: "stack", role: "group", ariaLabel: "Seats", hidden: !chosen }, ...rows);
  if (!rows.length) list.append(quiet("Nobody has joined yet."));
  const ways = el(
    "div",
    { className: "segmented", role: "radiogroup", ariaLabel: "To whom" },
    el("label", {}, everyone, "Everyone"),
    el("label", {}, some, "Chosen seats"),
  );
  const value = () =>
    everyone.checked ? null : seats.filter((_, index) => boxes[index].checked).map(([id]) => id);
  const element = el("div", "stack", ways, list);
  element.onchange = () => {
    list.hidden = everyone.checked;
    onchange?.(value());
  };
  return { element, value };
}
