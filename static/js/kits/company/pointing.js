// Pointing at what a token mounts or pushes, and at where it gets down.
/** @import {Cell, Request, Spot, Tool} from "../../core/types.js" */

import { canvas } from "../../core/camera.js";
import { middle, onMap } from "../../core/grid.js";
import { latestOnly } from "../../core/link.js";
import { lengthText } from "../../core/scale.js";
import { carrierOf, radiusOf } from "../../core/stacks.js";
import { changed, state, whenNew } from "../../core/state.js";
import { label } from "../../draw/labels.js";
import { disc, GOLD, strokeOutline } from "../../draw/pen.js";
import { drawDestination } from "../../draw/routes.js";
import { tokenAt } from "../../tools/picking.js";
import { addTools, Click, forKeys, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { announce, toast } from "../../ui/notices.js";

let subject = "";
/** @type {Spot | null} */
let pointer = null;

const nameOf = (id = subject) => state.view.tokens[id]?.name;

/** @param {Request} command */
const finish = (command) => act({ token: subject, ...command }, () => useTool("select"));

/** @param {Spot} spot */
function otherAt(spot) {
  const id = tokenAt(spot);
  return id !== subject && id !== carrierOf(subject) ? id : null;
}

/** @param {string} id @param {string} keys How to go on without a pointer. */
function begin(id, keys) {
  subject = id;
  canvas.focus();
  announce(`${keys}, and Enter confirms.`);
  changed();
}

/** @type {Pick<Tool, "down" | "move" | "cancel">} */
const pointing = {
  down: () => false,
  move(spot) {
    pointer = spot;
    changed();
  },
  cancel() {
    pointer = null;
    return false;
  },
};

/** @param {string} verb @param {string} does @param {(other: string) => Request} commandFor @returns {Tool} */
const pointingAtOne = (verb, does, commandFor) => ({
  ...pointing,
  open: ({ token }) => begin(token, "Full stop and comma go from one creature to the next"),
  hint: () => `${Click} what ${nameOf()} ${does}${forKeys(" · Esc cancels")}`,
  tap(spot) {
    const other = otherAt(spot);
    if (other) return finish(commandFor(other));
    // A finger has no Esc.
    useTool("select");
    toast(`There is nothing to ${verb.toLowerCase()} there.`);
  },
  drawOver(pen) {
    const token = state.view.tokens[(pointer && otherAt(pointer)) ?? ""];
    if (!token) return;
    const [[x, y], radius] = [middle(token), radiusOf(token) + 0.13];
    disc(pen, [x, y], radius, null, GOLD, 0.08);
    label([x, y - radius], `${verb} ${token.name}`);
  },
});

const askPush = latestOnly();
/** @type {{token: string, cells: Cell[], fall_ft: number} | null} */
let pushed = null;
const aimingPush = pointingAtOne("Push", "pushes", (token) => ({ type: "push", token, by: subject }));

/** With where it would end. @type {Tool} */
const pushing = {
  ...aimingPush,
  move(spot, pressed) {
    const [before, token] = [pointer && otherAt(pointer), otherAt(spot)];
    aimingPush.move?.(spot, pressed);
    if (!token || token === before) return;
    pushed = null;
    askPush({ type: "push_route", token, by: subject }, ({ result }) => {
      pushed = result ? { token, ...result } : null;
      changed();
    });
  },
  draw(pen) {
    const token = pushed && pointer && otherAt(pointer) === pushed.token && state.view.tokens[pushed.token];
    if (!pushed || !token || pushed.cells.length < 2) return;
    const { cells, fall_ft: feet } = pushed;
    drawDestination(pen, token, cells[cells.length - 1], feet ? `⚠ falls ${lengthText(feet)}` : "", "fire");
  },
};

function drop() {
  const { altitude_ft: feet, gait } = state.view.tokens[subject] ?? {};
  return feet && gait !== "fly" ? `, with a fall of ${lengthText(feet)}` : "";
}

/** @type {Tool} */
const dismounting = {
  ...pointing,
  open: ({ token }) => begin(token, "The arrow keys pick a place"),
  hint: () => `${Click} where ${nameOf()} gets down${drop()}${forKeys(" · Esc cancels")}`,
  tap: ({ cell }) => finish({ type: "dismount", to: cell }),
  drawOver: (pen) => pointer && onMap(pointer.cell) && strokeOutline(pen, [pointer.cell], GOLD, 0.08),
};

export function prepare() {
  const tools = {
    mount: pointingAtOne("Mount", "mounts", (on) => ({ type: "mount", on })),
    push: pushing,
    dismount: dismounting,
  };
  addTools(tools);
  whenNew(
    () => [state.view.tokens[subject]?.yours],
    () => subject && state.tool in tools && !state.view.tokens[subject]?.yours && useTool("select"),
  );
}
