// Starts the app's parts, and hands them what belongs to no one of them: keys, files, pasted text, links and language.
import { byId } from "./dom.js";
import { countDoublePressesOnce } from "./double_press.js";
import { watchFiles } from "./files.js";
import { LanguageSwitch } from "./language_switch.js";
import { unpacked } from "./links.js";
import { MyWork } from "./my_work.js";
import { announceError, hideAnnouncement } from "./notices.js";
import { bringUp, current, panels, sections } from "./sections.js";
import { loadWork, synchronise } from "./store.js";
import { isTyping } from "./view.js";
import { Welcome } from "./welcome.js";

/** The parts start once the stored work is read and the page is in its language, since they draw from both. */
async function startParts() {
  const roots = [...document.querySelectorAll("[data-part]")];
  const loading = Promise.all(roots.map((root) => import(`./${root.dataset.part}.js`)));
  await loadWork();
  const languageSwitch = new LanguageSwitch();
  await languageSwitch.apply();
  const modules = await loading;
  for (const [index, root] of roots.entries()) {
    const Part = modules[index].default;
    const part = new Part(root.firstElementChild);
    sections[root.dataset.part] = part;
    const isInsideAnother = Boolean(root.parentElement.closest("[data-part]"));
    if (isInsideAnother) panels.push(part);
  }
  languageSwitch.onChange = reword;
}

/** Draw again, in the new language, all that scripts have drawn. */
function reword() {
  hideAnnouncement();
  // This words the warning afresh, if the work cannot be stored.
  synchronise();
  for (const part of Object.values(sections)) part.reword?.();
}

/** Open the section that the address names, as `#section` or `#section?query`. */
async function followLink() {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
  // A reload must show the work as it is by then, and not the link's again.
  if (query) history.replaceState(null, "", `#${name}`);
  // A passing message is about the section that is being left.
  const isChangeOfSection = Boolean(current()) && !query;
  if (isChangeOfSection) hideAnnouncement();
  bringUp(name);
  if (query) await current().follow?.(await unpacked(query));
}

/** Give files to the first part that takes them, or else to Analyse. */
async function open(files) {
  const parts = [myWork, ...Object.values(sections)];
  const taker = parts.find((part) => part.takes?.(files)) ?? sections.analyse;
  welcome.dismiss();
  await taker.open(files);
}

/** "undo" or "redo" for the keys that mean those, and otherwise null. */
function historyWayOf(event) {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  const key = event.key.toLowerCase();
  if (!isCommand || !["z", "y"].includes(key)) return null;
  return key === "y" || event.shiftKey ? "redo" : "undo";
}

function press(event) {
  // Filling in a form by itself, a browser sends key events that have no key.
  if (!event.key) return;
  // A key that is meant for a dialog must not play the game behind it.
  if (document.querySelector("dialog[open]")) return;
  const section = current();
  const way = historyWayOf(event);
  if (!way) {
    section.press?.(event);
    return;
  }
  const fieldHasOwnUndo = isTyping(event) && !event.target.closest("[data-undoable]");
  if (event.defaultPrevented || fieldHasOwnUndo) return;
  event.preventDefault();
  if (event.repeat && section.isBehindKeys) return;
  if (section[way]) section[way]();
  else section.work?.[way]();
}

function paste(event) {
  const text = event.clipboardData.getData("text");
  if (!text.trim() || isTyping(event)) return;
  welcome.dismiss();
  sections.analyse.propose({ text }).catch(announceError);
}

/** Arrow keys belong to a radio button only if it was reached by keyboard, so one that was clicked is marked. */
function markClickedRadios() {
  document.addEventListener("pointerdown", ({ target }) => {
    if (target.type === "radio") target.dataset.clicked = "";
  });
  document.addEventListener("focusout", ({ target }) => delete target.dataset?.clicked);
}

await startParts();
const myWork = new MyWork();
const welcome = new Welcome();
watchFiles([byId("picker"), byId("screenshot-picker")], open, announceError);
for (const button of document.querySelectorAll("[data-picks-screenshot]")) {
  button.addEventListener("click", () => byId("screenshot-picker").click());
}
markClickedRadios();
countDoublePressesOnce();
document.addEventListener("keydown", press);
document.addEventListener("paste", paste);
addEventListener("hashchange", () => followLink().catch(announceError));
document.body.toggleAttribute("data-started", true);
await followLink().catch(announceError);
