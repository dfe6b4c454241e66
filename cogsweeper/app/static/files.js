// Files that the user picks, drops or pastes.
import { say } from "./labels.js";

export function isRuleFile(file) {
  return /\.ya?ml$/i.test(file.name);
}

export function isPicture(file) {
  return /^image\/(?!svg)/.test(file.type) || /\.(png|jpe?g|webp|gif|bmp)$/i.test(file.name);
}

export function nameToShow(file) {
  return file.name || say("app.file.unnamed");
}

/** A copy to keep, since the browser cannot read a file again once it has changed on the disk. */
export async function copyOf(file, name = file.name) {
  return new File([await file.arrayBuffer()], name);
}

export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    // The result is a data URL, with the bytes after its last comma. That of an empty file may have no comma.
    reader.onload = () => resolve(file.size ? reader.result.split(",").at(-1) : "");
    reader.onerror = () => reject(new Error(say("app.file.unreadable", { file: nameToShow(file) })));
    reader.readAsDataURL(file);
  });
}

/** The files at a dropped entry: itself, or all that a folder holds, each named by its path. Hidden ones are left out. */
async function filesAt(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1), { type: file.type })];
  }
  const reader = entry.createReader();
  const files = [];
  // A reader gives the entries a batch at a time, and then an empty batch.
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const each of batch.filter(({ name }) => !name.startsWith("."))) files.push(...(await filesAt(each)));
  }
}

/** Resolves to the files that were dropped, with those of any folder in its place. Call it during the event. */
async function droppedFiles({ items }) {
  const reads = [];
  for (const item of [...items].filter(({ kind }) => kind === "file")) {
    const entry = item.webkitGetAsEntry();
    reads.push(entry?.isDirectory ? filesAt(entry) : [item.getAsFile()]);
  }
  const files = (await Promise.all(reads)).flat();
  if (!files.length) throw new Error(say("app.file.empty_folder"));
  return files;
}

/** `open` is given the files, whichever way they come, and `onError` whatever goes wrong. */
export function watchFiles(pickers, open, onError) {
  const take = (files) => Promise.resolve(files).then(open).catch(onError);
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  for (const picker of pickers) {
    picker.addEventListener("change", () => {
      if (picker.files.length) take([...picker.files]);
      picker.value = "";
    });
  }
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.toggleAttribute("data-dropping", true);
  });
  document.addEventListener("dragleave", () => document.body.removeAttribute("data-dropping"));
  document.addEventListener("drop", (event) => {
    document.body.removeAttribute("data-dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    take(droppedFiles(event.dataTransfer));
  });
  document.addEventListener("paste", (event) => {
    // A spreadsheet puts a picture on the clipboard beside its text.
    if (event.clipboardData.files.length && !event.clipboardData.getData("text")) take([...event.clipboardData.files]);
  });
}
