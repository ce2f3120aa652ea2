// A screen whose seat or table is no more.
import { find } from "../dom.js";

export function showGone() {
  for (const open of document.querySelectorAll("dialog")) open.close();
  const notice = find("#gone", HTMLDialogElement);
  notice.oncancel = (event) => event.preventDefault();
  notice.showModal();
}
