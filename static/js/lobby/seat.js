import { find } from "../core/dom.js";

const key = location.hash.slice(1);
if (key) {
  history.replaceState(null, "", location.pathname);
  find("[name=key]", HTMLInputElement).value = key;
  find("#seat", HTMLFormElement).submit();
}
