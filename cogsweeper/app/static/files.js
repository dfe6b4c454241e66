// Files that the user picks, drops or pastes.

export function watchFiles(picker, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  picker.addEventListener("change", () => {
    if (picker.files[0]) take(picker.files[0]);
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
    take(event.dataTransfer.files[0]);
  });
  document.addEventListener("paste", (event) => {
    // A spreadsheet puts a picture on the clipboard beside its text.
    if (event.clipboardData.files.length && !event.clipboardData.getData("text")) take(event.clipboardData.files[0]);
  });
}

/** The file's bytes in base 64. The server works out the format and the encoding. */
export function encoded(file) {
  // Base 64 takes four bytes for three, and the rest of the request needs room too.
  const most = Math.floor((Number(document.body.dataset.requestBytes) * 0.7) / 2 ** 20);
  if (file.size > most * 2 ** 20)
    throw new Error(`${file.name}: the app takes files up to ${most} MB; the command line takes larger ones.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name}: this cannot be read.`));
    reader.readAsDataURL(file);
  });
}
