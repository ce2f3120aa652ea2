// Importing a table on the home page: its progress, then a refusal or the players' links.
import { all, copy, find } from "../core/dom.js";

const form = find("#import", HTMLFormElement);
const picker = find("[type=file]", HTMLInputElement, form);
const choose = find("button", HTMLButtonElement, form);
const bar = find("progress", HTMLProgressElement, form);
const step = find("[role=status]", HTMLElement, form);
const problem = find("[role=alert]", HTMLElement, form);

/** @param {string} doing Empty once it is over. */
function showStep(doing) {
  step.textContent = doing;
  choose.disabled = Boolean(doing);
  bar.hidden = !doing;
}

/** @param {string} html */
function showArrival(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  find("main", HTMLElement).replaceWith(find("main", HTMLElement, page));
  for (const control of all("[data-copy]")) control.onclick = () => copy(control);
  find("h1", HTMLElement).focus();
}

/** @param {XMLHttpRequest} request */
function causeOf(request) {
  if (request.getResponseHeader("Content-Type") === "application/json")
    return JSON.parse(request.responseText).error.message;
  if (request.status === 413) return "It is larger than this server’s proxy lets through.";
  return "The server did not take it. Check the connection, or reload the page.";
}

/** By XHR, since `fetch` tells nothing of how much is sent. @param {File} file */
function send(file) {
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.upload.onprogress = ({ loaded, total }) => {
    bar.value = loaded / total;
  };
  request.upload.onload = () => {
    bar.removeAttribute("value");
    showStep(`Checking ${file.name}. A long campaign takes a few minutes.`);
  };
  request.onloadend = () => {
    showStep("");
    if (request.status === 200) showArrival(request.responseText);
    else problem.textContent = `${file.name} was not imported. ${causeOf(request)}`;
  };
  problem.textContent = "";
  bar.value = 0;
  showStep(`Sending ${file.name}…`);
  request.send(new FormData(form));
}

choose.onclick = () => picker.click();
picker.onchange = () => {
  const file = picker.files?.[0];
  if (file) send(file);
  picker.value = "";
};
