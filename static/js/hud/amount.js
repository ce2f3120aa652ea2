// A click and a number: damage, healing and gauges, for the token in hand or for all that are selected.
/** @import {Gauge, Request} from "../core/types.js" */
import { canvas } from "../core/camera.js";
import { button, byId, el } from "../core/dom.js";
import { actor, state } from "../core/state.js";
import { act } from "../ui/act.js";
import { announce, toast } from "../ui/notices.js";

const AMOUNT = /^([-−+=]?)\s*(\d{1,7})$/;

/** @type {HTMLFormElement | null} */
let form = null;

function close() {
  const [open, focused] = [form, form?.contains(document.activeElement)];
  form = null;
  open?.remove();
  if (focused) canvas.focus();
}

addEventListener("pointerdown", (event) => form && !event.composedPath().includes(form) && close());

/** One step of undo, however many they are. @param {string[]} tokens @param {Request} command */
export const forEach = (tokens, command) =>
  act(tokens.length > 1 ? { type: "for_each", tokens, command } : { ...command, token: tokens[0] });

/** @param {string} sign "−", "+", "=", or "temp". @param {number} number @param {Gauge} [gauge] @returns {Request} */
function commandFor(sign, number, gauge) {
  const change = sign === "+" ? number : -number;
  // A gauge may count up or down, so a bare number cannot stand for either.
  if (gauge) return { ...gauge.command, ...(["", "="].includes(sign) ? { value: number } : { change }) };
  const field = sign === "=" ? { hp: number } : sign === "temp" ? { temp_hp: number } : { hp_change: change };
  return { type: "edit_token", ...field };
}

/** In place of the bar, and with the focus at once, so that no key is lost. @param {string} typed @param {Gauge} [gauge] Or else HP. */
export function askAmount(typed = "", gauge) {
  const [id, token] = actor() ?? [];
  if (!id || !token) return announce("Select a token first");
  close();
  const ids = state.group.length ? state.group : [id];
  const title = `${ids.length > 1 ? `${ids.length} selected` : token.name}: ${gauge?.name ?? "HP"}`;
  const typing = { inputMode: "numeric", placeholder: gauge ? "5, +2 or −2" : "7 or +7" };
  const now = gauge && ids.length === 1 ? ` ${gauge.value}${gauge.most ? ` / ${gauge.most}` : ""}` : "";
  const input = el("input", { ...typing, autocomplete: "off", ariaLabel: title, value: typed });
  /** @param {string} [chosen] By a button. Enter goes by the sign that was typed. */
  function apply(chosen) {
    const [, sign, digits] = AMOUNT.exec(input.value.trim()) ?? [];
    if (!digits)
      return toast(`Type a whole number: ${gauge ? "−" : ""}7 takes away, +7 adds, and =7 sets it.`);
    close();
    forEach(ids, commandFor(chosen ?? sign, Number(digits), gauge));
  }
  const ways = gauge
    ? { "−": "Subtract", "+": "Add", "=": "Set" }
    : { "−": "Damage", "+": "Heal", temp: "Temporary" };
  form = el(
    "form",
    { id: "amount", ariaLabel: title },
    el("strong", {}, title + now),
    input,
    ...Object.entries(ways).map(([sign, label]) => button(label, () => apply(sign))),
    button("✕", close, { className: "icon", ariaLabel: "Put it away" }),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    apply();
  };
  form.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    // It would go on to drop the selection.
    event.stopPropagation();
    close();
  };
  byId("stage").append(form);
  input.focus();
}
