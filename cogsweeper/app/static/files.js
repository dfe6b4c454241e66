// Files that the user picks, drops or pastes.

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
