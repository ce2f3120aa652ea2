/** @import {Request} from "../core/types.js" */
import { button } from "../core/dom.js";
import { send } from "../core/link.js";
import { isGM } from "../core/state.js";
import { toast } from "./notices.js";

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
