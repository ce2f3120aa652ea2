// Pointing at where tokens arrive, on a scene that has nothing else to go by.
/** @import {Request} from "../../core/types.js" */

import { onMap } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { Click, forKeys, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { dragTool, outlineCells } from "./dragging.js";

/** The command that lacks only its place. @type {(Request & {scene: string}) | null} */
let waiting = null;

/** @param {Request & {scene: string}} command */
async function askWhere(command) {
  const { scene } = command;
  if (scene !== state.view.scene.id && (await act({ type: "view_scene", scene })).error) return;
  useTool("arrival", false);
  waiting = command;
}

export const arrival = dragTool({
  open: askWhere,
  hint: () => `${Click} where they arrive${forKeys(" · Esc to cancel")}`,
  async tap({ cell }) {
    const command = waiting;
    if (!command) return;
    waiting = null;
    const { error } = await act(
      { ...command, at: cell },
      () => state.tool === "arrival" && useTool("select"),
    );
    if (error && state.tool === "arrival") waiting = command;
  },
  draw: (pen, pointer) => pointer && onMap(pointer.cell) && outlineCells(pen, [pointer.cell]),
});
