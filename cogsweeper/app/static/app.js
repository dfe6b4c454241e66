// Starts the app's parts, and hands them what belongs to no one of them: keys, files, pasted text and links.
import { watchFiles } from "./files.js";
import { unpacked } from "./links.js";
import { MyWork } from "./my_work.js";
import { announce, sentence } from "./notices.js";
import { bringUp, current, panels, sections } from "./sections.js";
import { loadWork } from "./store.js";
import { isTyping } from "./view.js";

async function start() {
  const roots = [...document.querySelectorAll("[data-part]")];
  const [modules] = await Promise.all([
    Promise.all(roots.map((root) => import(`./${root.dataset.part}.js`))),
    loadWork(),
  ]);
  roots.forEach((root, index) => {
    const part = new modules[index].default(root.firstElementChild);
    sections[root.dataset.part] = part;
    if (root.parentElement.closest("[data-part]")) panels.push(part);
  });
}

function complain(error) {
  if (error.name !== "AbortError") announce(sentence(error.message));
}

async function followLink() {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
  // A reload must show the work as it is by then, and not the link's again.
  if (query) history.replaceState(null, "", `#${name}`);
  bringUp(name);
  if (query) await current().follow?.(await unpacked(query));
}

async function open(files) {
  const taker = [myWork, ...Object.values(sections)].find((part) => part.takes?.(files)) ?? sections.analyse;
  await taker.open(files);
}

function press(event) {
  // A key that is meant for a dialog must not play the game behind it.
  if (document.querySelector("dialog[open]")) return;
  const section = current();
  const key = event.key?.toLowerCase();
  const isUndoKey = (event.ctrlKey || event.metaKey) && !event.altKey && ["z", "y"].includes(key);
  if (!isUndoKey) return key && section.press?.(event);
  if (event.defaultPrevented || (isTyping(event) && !event.target.closest("[data-undoable]"))) return;
  event.preventDefault();
  if (event.repeat && section.isBehindKeys) return;
  const way = key === "y" || event.shiftKey ? "redo" : "undo";
  (section[way] ? section : section.work)?.[way]();
}

await start();
const myWork = new MyWork();
watchFiles(document.querySelector("#picker"), (files) => open(files).catch(complain));
document.addEventListener("keydown", press);
document.addEventListener("pointerdown", ({ target }) => target.type === "radio" && (target.dataset.clicked = ""));
document.addEventListener("focusout", ({ target }) => delete target.dataset?.clicked);
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (text.trim() && !isTyping(event)) sections.analyse.propose({ text }).catch(complain);
});
addEventListener("hashchange", () => followLink().catch(complain));
document.body.toggleAttribute("data-started", true);
await followLink().catch(complain);
