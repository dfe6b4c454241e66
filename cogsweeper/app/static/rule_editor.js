// The editor of rule files: Ace, with line numbers, colours, and a fault shown on its line.

function script(name) {
  return new Promise((resolve, reject) => {
    const element = Object.assign(document.createElement("script"), { src: new URL(name, import.meta.url) });
    element.addEventListener("load", resolve);
    element.addEventListener("error", () => reject(new Error("The rule editor could not be loaded.")));
    document.head.append(element);
  });
}

export class RuleEditor {
  #editor = null;
  #text = "";
  #fault = null;
  #marker = null;

  /** `onTyped` is given the text after each change that the user makes. */
  constructor(element, onTyped) {
    Object.assign(this, { element, onTyped });
  }

  /** The library is fetched only when the editor is first seen. */
  start() {
    this.starting ??= this.#load();
    return this.starting.then(() => this.#editor.resize());
  }

  set text(text) {
    if (text === this.#text) return;
    this.#text = text;
    if (!this.#editor) return;
    const cursor = this.#editor.getCursorPosition();
    this.#editor.session.setValue(text);
    if (this.#editor.isFocused()) this.#editor.moveCursorToPosition(cursor);
  }

  /** A fault has a `line` and a `cause`. Null clears it. */
  point(fault) {
    this.#fault = fault;
    if (!this.#editor) return;
    const { session } = this.#editor;
    const row = fault?.line ? Math.min(fault.line, session.getLength()) - 1 : null;
    session.removeMarker(this.#marker);
    session.setAnnotations(row === null ? [] : [{ row, type: "error", text: fault.cause }]);
    if (row !== null) this.#marker = session.addMarker(new ace.Range(row, 0, row, 1), "faulty-line", "fullLine");
  }

  async #load() {
    await script("ace.js");
    await script("mode-yaml.js");
    const editor = ace.edit(this.element, {
      value: this.#text,
      tabSize: 2,
      wrap: true,
      minLines: 8,
      maxLines: 22,
      fontSize: 13,
      showPrintMargin: false,
      showFoldWidgets: false,
      highlightActiveLine: false,
      behavioursEnabled: false,
      placeholder: "# YAML, such as:\nuse: [torus]\nclue:\n  off_by: [-1, 1]",
    });
    editor.session.setUseWorker(false); // Before the mode is set, which would start one.
    editor.session.setMode("ace/mode/yaml");
    // These would fetch more of Ace. Escape is the way out for the keyboard, since Tab indents.
    editor.commands.removeCommands(["find", "replace", "gotoline", "showSettingsMenu", "openCommandPallete"]);
    editor.commands.removeCommands(["openCommandPalette", "goToNextError", "goToPreviousError", "undo", "redo"]);
    editor.commands.addCommand({ name: "leave", bindKey: "Esc", exec: () => editor.blur() });
    editor.textInput.getElement().ariaLabel = "Rule file";
    // A replacement comes as a removal and then an insertion, and only their outcome counts.
    editor.on("change", () => queueMicrotask(() => this.#notice()));
    this.#editor = editor;
    this.point(this.#fault);
  }

  #notice() {
    const text = this.#editor.getValue();
    if (text === this.#text) return;
    this.#text = text;
    this.onTyped(text);
  }
}
