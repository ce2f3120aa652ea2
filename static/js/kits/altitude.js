// Choosing how high a flyer goes: by these buttons, by the keys, or by the wheel in a drag.
import { canvas } from "../core/camera.js";
import { button, byId, el, intercept } from "../core/dom.js";
import { FEET } from "../core/grid.js";
import { lengthText } from "../core/scale.js";
import { carrierOf } from "../core/stacks.js";
import { actor, isWatching, state, whenNew } from "../core/state.js";
import { fieldInUse } from "../core/typing.js";
import * as dragging from "../tools/drag.js";
import { ruleKit } from "../ui/kits.js";

/** @type {Record<string, number>} */
const KEYS = { PageUp: 1, "]": 1, PageDown: -1, "[": -1 };
// Of the wheel's travel, for one step. A trackpad sends it in small parts.
const WHEEL_PIXELS = 50;

/** The token in hand, if it or its mount can change altitude now. */
function flyer() {
  const [id] = actor() ?? [];
  if (!id || state.tool !== "select" || isWatching() || state.group.length || ruleKit.steering?.())
    return null;
  const { gait, altitude_ft } = state.view.tokens[carrierOf(id)];
  return gait === "fly" || altitude_ft ? id : null;
}

/** @param {number} steps */
function rise(steps) {
  const id = flyer();
  if (id) dragging.setAltitude(id, Math.max(0, dragging.altitudeOf(id) + steps * FEET));
}

/** A second finger gets no click while the first drags. @param {string} mark @param {string} name @param {number} steps */
function stepper(mark, name, steps) {
  const control = button(mark, () => {}, {
    ariaLabel: name,
    title: `${name} (${steps > 0 ? "PgUp" : "PgDn"})`,
  });
  control.dataset.repeats = "";
  control.onpointerdown = () => rise(steps);
  control.addEventListener("click", ({ detail }) => detail || rise(steps));
  return control;
}

function watchWheel() {
  let turned = 0;
  /** @param {WheelEvent} event */
  const turn = (event) => {
    if (event.target !== canvas || !(canvas.matches(":active") && dragging.outlook() !== null && flyer()))
      return;
    event.preventDefault();
    event.stopPropagation();
    turned += event.deltaY * (event.deltaMode ? WHEEL_PIXELS : 1);
    if (Math.abs(turned) < WHEEL_PIXELS) return;
    rise(-Math.sign(turned));
    turned = 0;
  };
  addEventListener("wheel", turn, { capture: true, passive: false });
}

export function prepare() {
  const figure = el("output", { ariaLabel: "Above the ground" });
  const go = button("Fly", dragging.release, {
    className: "primary key-enter",
    title: "Go to this altitude (Enter)",
  });
  const parts = [stepper("▲", "Higher", 1), figure, stepper("▼", "Lower", -1), go];
  const box = el(
    "section",
    { id: "altitude", className: "card", ariaLabel: "Altitude", hidden: true },
    ...parts,
  );
  byId("stage").append(box);
  const shown = () => {
    const id = flyer();
    return [id && lengthText(dragging.altitudeOf(id)), dragging.awaitsRelease()];
  };
  whenNew(shown, () => {
    const [text, ready] = shown();
    box.hidden = !text;
    go.hidden = !ready;
    figure.textContent = `${text}`;
  });
  intercept(window, ["keydown"], (event) => {
    if (
      !(event.key in KEYS) ||
      event.metaKey ||
      fieldInUse() ||
      !flyer() ||
      document.querySelector("dialog[open]")
    )
      return;
    event.preventDefault();
    canvas.focus();
    rise(KEYS[event.key]);
  });
  watchWheel();
}
