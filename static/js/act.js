/** @import {Request} from "./types.js" */
import { button } from "./dom.js";
import { toast } from "./hud/toast.js";
import { send } from "./link.js";
import { isGM } from "./state.js";

const STUCK = ["conflict", "occupied"];

/** Send a command, and show why if it is refused. @param {Request} command */
export async function act(command) {
  const reply = await send(command);
  if (!reply.error) return reply;
  const stuck = command.type === "undo" && isGM() && STUCK.includes(reply.error.code);
  const skip = () => act({ ...command, skip: true });
  toast(reply.error.message, ...(stuck ? [button("Skip this step", skip)] : []));
  return reply;
}
