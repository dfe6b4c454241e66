// Telling the user things, and handing them files.
import { byId, created } from "./dom.js";
import { placeMessage } from "./floating.js";

const TOAST_MS = 9000;
const toast = byId("toast");
let hiding;

toast.querySelector("[name=close]").addEventListener("click", hideAnnouncement);

/** Show text in a notice, or hide the notice when there is none. */
export function notify(notice, text, tone = "bad") {
  notice.textContent = text;
  notice.dataset.tone = tone;
  notice.toggleAttribute("data-lines", text.trim().includes("\n"));
  notice.hidden = !text;
}

/** Whether an error only says that the work was stopped, by the user or by newer work. */
export function wasStopped(error) {
  return error.name === "AbortError";
}

/** Show an error, unless it only says that the work was stopped. */
export function report(notice, error) {
  if (!wasStopped(error)) notify(notice, sentence(error.message));
}

/** One of the engine's errors, which are in English, begun with a capital unless it begins with a file's name. */
export function sentence(text) {
  return text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
}

/** Add a button to a notice, and return it. */
export function offer(notice, words, action) {
  const button = created("button", { type: "button", textContent: words });
  button.addEventListener("click", action);
  notice.append(button);
  return button;
}

/** A row of a list: a button that opens something, and perhaps one that deletes it, given as `{ label, action }`. */
export function listRow(words, open, deletion = undefined) {
  const row = document.createElement("div");
  offer(row, words, open);
  if (deletion) {
    const button = offer(row, "×", deletion.action);
    button.ariaLabel = deletion.label;
    button.title = deletion.label;
  }
  return row;
}

/** A warning about storage, which stays at the top of the page until it is cleared with an empty text. */
export function warnLastingly(text, { offersExport = false } = {}) {
  const warning = byId("unstored");
  const words = warning.querySelector("span");
  // A screen reader would say it again at each failed write.
  if (words.textContent !== text) words.textContent = text;
  warning.querySelector("button").hidden = !offersExport;
  warning.hidden = !text;
}

/** A passing message that floats over the page, perhaps with a button. */
export function announce(text, words = "", action = undefined) {
  const button = toast.querySelector("[name=action]");
  toast.querySelector("span").textContent = text;
  button.textContent = words;
  button.hidden = !action;
  button.onclick = () => {
    hideAnnouncement();
    action();
  };
  toast.hidden = false;
  placeMessage(toast);
  clearTimeout(hiding);
  hiding = setTimeout(hideAnnouncement, action ? 2 * TOAST_MS : TOAST_MS);
}

/** Announce an error, unless it only says that the work was stopped. */
export function announceError(error) {
  if (!wasStopped(error)) announce(sentence(error.message));
}

export function hideAnnouncement() {
  toast.hidden = true;
}

export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  created("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
