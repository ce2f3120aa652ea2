// The bar of a rule set whose turn has marked parts, and whose menus are long enough for sections.
/** @import {Bar, Button, Token} from "../core/types.js" */
import { byId, el, quiet } from "../core/dom.js";

/** @param {string | null | undefined} mark */
const markOf = (mark) => Boolean(mark) && el("i", { className: `mark ${mark}`, ariaHidden: "true" });

/** @param {Token} token @param {(HTMLElement | false)[]} figures @param {string} details @param {Bar} bar */
export function summary({ name }, figures, details, { allowances }) {
  const parts = allowances.map(({ label, spent, note, mark }) =>
    el(
      "li",
      { className: `${mark ?? ""}${spent ? " spent" : ""}`, ariaLabel: spent ? `${label}: used` : null },
      markOf(mark),
      label,
      note && ` ${note}`,
    ),
  );
  return el(
    "div",
    "about marked",
    el("div", "figures", el("strong", {}, name), ...figures, Boolean(details) && quiet(details)),
    parts.length > 0 && el("ul", { className: "parts", ariaLabel: "This turn" }, ...parts),
  );
}

/** How far down each menu was, since any change at the table draws it again. @type {{name: string | null, top: number}} */
let scrolled = { name: null, top: 0 };

/** @param {string | null} name @param {Button[]} actions @param {HTMLButtonElement[]} controls Theirs, and then the table's own. */
export function menu(name, actions, controls) {
  const reasons = actions.map(({ why_not }) => why_not).filter(Boolean);
  // A reason that several share is said once, which leaves room for what each one does.
  const shared = [...new Set(reasons.filter((each, index) => reasons.indexOf(each) < index))];
  const box = el("div", { className: "menu long sections", role: "group", ariaLabel: name });
  if (shared.length) box.append(el("p", "problem", shared.join(" ")));
  let heading = "";
  for (const [index, control] of controls.entries()) {
    const action = actions[index];
    const section = action ? (action.section ?? "") : "At the table";
    if (section !== heading) box.append(el("p", "heading", section));
    heading = section;
    if (action) {
      const reason = shared.includes(action.why_not) ? "" : action.why_not;
      control.ariaLabel = [action.label, action.why_not, action.hint].filter(Boolean).join("; ");
      control.title = action.why_not ?? "";
      control.replaceChildren(
        el("b", {}, action.label, markOf(action.mark)),
        reason ? el("span", "problem", reason) : quiet(action.hint.replace(/(\d) (?=ft|m\b)/g, "$1\u00a0")),
      );
    }
    box.append(control);
  }
  if (scrolled.name !== name) scrolled = { name, top: 0 };
  box.onscroll = () => {
    scrolled.top = box.scrollTop;
  };
  const [bar, stage] = ["actions", "stage"].map((id) => byId(id).getBoundingClientRect().top);
  box.style.maxHeight = `clamp(120px, ${bar - stage - 12}px, 60dvh)`;
  // It has no height until it is in the page.
  new ResizeObserver((_, observer) => {
    box.scrollTop = scrolled.top;
    observer.disconnect();
  }).observe(box);
  return box;
}
