/** @import {Request} from "./types.js" */
import { toast } from "./hud/toast.js";
import { send } from "./link.js";

/** Send a command, and show why if it is refused. @param {Request} command */
export async function act(command) {
  const reply = await send(command);
  if (reply.error) toast(reply.error.message);
  return reply;
}
