// Files that the user picks, drops or pastes.
import { say } from "./labels.js";

export function isRuleFile(file) {
  return /\.ya?ml$/i.test(file.name);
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

/** `take` is given the files, whichever way they come. */
export function watchFiles(picker, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  picker.addEventListener("change", () => {
    if (picker.files.length) take([...picker.files]);
    picker.value = "";
  });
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
    take([...event.dataTransfer.files]);
  });
  document.addEventListener("paste", (event) => {
    // A spreadsheet puts a picture on the clipboard beside its text.
    if (event.clipboardData.files.length && !event.clipboardData.getData("text")) take([...event.clipboardData.files]);
  });
}
