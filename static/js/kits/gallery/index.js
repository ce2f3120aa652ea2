// Pictures that are shown to seats, or put in the journal's pages.
import { state, whenNew } from "../../core/state.js";
import { uploadPicture } from "../../hud/uploads.js";
import { offerPicture } from "./form.js";
import { prepareList } from "./list.js";
import { watchShowings } from "./showing.js";
import { prepareViewer } from "./viewer.js";

export { offerPortrait } from "./form.js";
export { mount } from "./list.js";
export { open } from "./viewer.js";

/** An upload's answer can come before the patch that lists it. */
let awaited = "";

function offerAwaited() {
  if (!state.view.pictures[awaited]) return;
  offerPicture(awaited);
  awaited = "";
}

/** Add a picture, and ask whom to show it to. @param {File} file */
export async function offerFile(file) {
  awaited = (await uploadPicture(file)) ?? "";
  offerAwaited();
}

export function prepare() {
  prepareViewer();
  prepareList();
  watchShowings();
  whenNew(() => [state.view.pictures], offerAwaited);
}
