// The card that meets a seat on its return.
/** @import {Line} from "../core/types.js" */
import { button, byId, el, quiet } from "../core/dom.js";
import { tableUrl } from "../core/server.js";
import { lineItem } from "../hud/log.js";
import { announce } from "../ui/notices.js";

const card = byId("missed");

export function putAway() {
  card.hidden = true;
}

/** @param {{since: number, lines: Line[], more: boolean, health: {name: string, from: number, to: number}[]}} missed */
export function showMissed({ since, lines, more, health }) {
  const fared = health.map(({ name, from, to }) => `${name} went from ${from} to ${to} HP.`).join(" ");
  const told = el(
    "ol",
    { className: "log", tabIndex: 0, ariaLabel: "What happened" },
    ...lines.map(lineItem),
  );
  if (more) told.prepend(el("li", "notice", "Earlier lines are in the log and the replay."));
  card.replaceChildren(
    el("div", {}, el("strong", {}, "Since you left"), " ", quiet(fared)),
    told,
    el(
      "div",
      "row",
      el("a", { className: "button", href: `${tableUrl("replay")}#since=${since}` }, "Watch it"),
      button("Carry on", putAway, "primary"),
    ),
  );
  card.hidden = false;
  told.scrollTop = told.scrollHeight;
  announce(`Since you left, there is news. ${fared}`);
}
