// Pointing at where tokens arrive, on a scene that has nothing else to go by.
/** @import {Cell, Request, Tool} from "../../core/types.js" */

import { onMap } from "../../core/grid.js";
import { changed, state } from "../../core/state.js";
import { INK, strokeOutline } from "../../draw/pen.js";
import { Click, forKeys, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";

/** The command that lacks only its place. @type {(Request & {scene: string}) | null} */
let waiting = null;
/** @type {Cell | null} */
let pointer = null;

/** @param {Request & {scene: string}} command */
async function askWhere(command) {
  const { scene } = command;
  if (scene !== state.view.scene.id && (await act({ type: "view_scene", scene })).error) return;
  useTool("arrival", false);
  [waiting, pointer] = [command, null];
}

/** @type {Tool} */
export const arrival = {
  open: askWhere,
  hint: () => `${Click} where they arrive${forKeys(" · Esc to cancel")}`,
  down: () => false,
  move({ cell }) {
    pointer = cell;
    changed();
  },
  async tap({ cell }) {
    const command = waiting;
    if (!command) return;
    waiting = null;
    const { error } = await act({ ...command, at: cell });
    if (state.tool !== "arrival") return;
    if (error) waiting = command;
    else useTool("select");
  },
  draw: (pen) => pointer && onMap(pointer) && strokeOutline(pen, [pointer], INK, 0.04),
};
