// What the action bar says of the token in hand: its name, its numbers and what is left of its turn.
/** @import {Bar, Gauge, Token} from "../core/types.js" */
import { button, countOf, el, quiet } from "../core/dom.js";
import { carrierOf } from "../core/stacks.js";
import { fights, kindOf, likeOf, selectAll, state } from "../core/state.js";
import { askAmount } from "./amount.js";
import { markedBar } from "./bar_menus.js";

/** @param {string} id @param {Token} token @param {Bar | null} bar */
function standing(id, token, bar) {
  const { turn } = state.view;
  if (token.climbing) return "climb roll needed";
  if (token.waived) return "limits waived";
  if (!turn) return "no fight on";
  if (!fights(id)) return token.thing ? "" : "not in the fight";
  const left = state.view.tokens[carrierOf(id)].move_points_left;
  if (!bar?.allowances.length && !bar?.marked && typeof left === "number")
    return `${countOf(left, "move point")}${turn.up.includes(id) ? " left" : ""}`;
  if (turn.up.includes(id)) return "";
  return turn.order.some((slot) => slot.token === id && slot.done) ? "has had its turn" : "not its turn";
}

/** A number that a press lets its player change. @param {string} text @param {Gauge} [gauge] Or else HP. */
function figure(text, gauge) {
  const title = gauge ? `Change ${gauge.name}` : "Damage or heal (X)";
  const control = button(text, () => askAmount("", gauge), { className: "figure", name: title, title });
  if (gauge) control.style.borderColor = gauge.colour;
  return control;
}

/** @param {Token} token */
function figures(token) {
  const { hp, max_hp, temp_hp, thing, gauges = [] } = token;
  const like = likeOf(token);
  const title = `Select every ${kindOf(token)} (Shift+S)`;
  return [
    !thing && figure(`${hp} / ${max_hp} HP${temp_hp ? ` + ${temp_hp} temp` : ""}`),
    ...gauges.map((each) => figure(`${each.name} ${each.value}${each.most ? ` / ${each.most}` : ""}`, each)),
    like.length > 1 && button(`All ${like.length}`, () => selectAll(like), { className: "figure", title }),
  ];
}

/** @param {string} id @param {Token} token @param {Bar | null} bar */
export function summary(id, token, bar) {
  const { turn, tokens } = state.view;
  const mount = tokens[token.riding ?? ""];
  const posture = mount ? `on ${mount.name}` : token.squeezed && "squeezing";
  const details = [bar?.detail, posture, standing(id, token, bar)].filter(Boolean).join(" · ");
  if (bar?.marked && markedBar.now) return markedBar.now.summary(token, figures(token), details, bar);
  const box = el(
    "div",
    "about",
    el(
      "strong",
      {},
      turn?.token && (turn.token === id || turn.up.includes(id)) ? `${token.name}’s turn` : token.name,
    ),
    el("div", "figures", ...figures(token), quiet(details)),
  );
  const parts = (turn?.up.includes(id) && bar?.allowances) || [];
  const items = parts.map(({ label, spent, note }) =>
    spent
      ? el("li", { className: "spent", ariaLabel: `${label}: used` }, label)
      : el("li", {}, label, note && ` · ${note}`),
  );
  if (items.length) box.append(el("ul", { className: "allowances", ariaLabel: "This turn" }, ...items));
  return box;
}
