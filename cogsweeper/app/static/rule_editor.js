// The editor of rule files: a text box, with line numbers, colours, and a fault shown on its line.
//
// The box's own text is transparent. Under it lies a copy of that text, a row to a line, which wraps in the same places.
import { created } from "./dom.js";

const INDENT = "  ";
/** What is coloured in a line of YAML. Each group's name is a class in analyse.css. */
const TOKENS = /(?<string>"[^"]*"|(?<!\w)'[^']*')|(?<comment>(?<!\S)#.*)|(?<key>(?<![\w.-])[\w.-]+(?=:(?:\s|$)))/g;

/** A line as text and coloured elements. */
function coloured(line) {
  const pieces = [];
  let end = 0;
  for (const match of line.matchAll(TOKENS)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    pieces.push(line.slice(end, match.index), created("span", { className: kind, textContent: match[0] }));
    end = match.index + match[0].length;
  }
  return [...pieces, line.slice(end)];
}

export class RuleEditor {
  #text = "";
  #faultyLine = null;

  /** `onTyped` is given the text after each change that the user makes. */
  constructor(element, onTyped) {
    this.box = element.querySelector("textarea");
    this.rows = element.querySelector(".rule-lines");
    this.onTyped = onTyped;
    this.box.addEventListener("input", () => this.#takeTyping());
    this.box.addEventListener("keydown", (event) => this.#press(event));
    this.#draw();
  }

  /** The caret stays where it was, as far as the new text allows. */
  set text(text) {
    if (text === this.#text) return;
    this.#text = text;
    const caret = this.box.selectionStart;
    this.box.value = text;
    if (document.activeElement === this.box) this.box.setSelectionRange(caret, caret);
    this.#draw();
  }

  /** Mark the line with this number, from 1, as faulty. Null marks none. */
  point(line) {
    this.#faultyLine = line;
    this.rows.querySelector(".faulty-line")?.classList.remove("faulty-line");
    if (!line) return;
    const row = this.rows.children[line - 1] ?? this.rows.lastElementChild;
    row.classList.add("faulty-line");
  }

  /** Tab indents, so Escape is the keyboard's way out. Enter keeps the line's indent. */
  #press(event) {
    const hasModifier = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (hasModifier || event.isComposing) return;
    if (event.key === "Escape") this.box.blur();
    if (event.key === "Tab") this.#insert(INDENT, event);
    if (event.key === "Enter") {
      const lineSoFar = this.box.value.slice(0, this.box.selectionStart).split("\n").at(-1);
      const [indent] = lineSoFar.match(/^ */);
      if (indent) this.#insert(`\n${indent}`, event);
    }
  }

  #insert(text, keyEvent) {
    keyEvent.preventDefault();
    this.box.setRangeText(text, this.box.selectionStart, this.box.selectionEnd, "end");
    this.#takeTyping();
  }

  #takeTyping() {
    this.#text = this.box.value;
    this.#draw();
    this.onTyped(this.#text);
  }

  /** Only the rows whose text has changed are drawn again. */
  #draw() {
    const lines = this.box.value.split("\n");
    const rows = [...this.rows.children];
    for (const [index, line] of lines.entries()) {
      const row = rows[index] ?? this.rows.appendChild(created("div"));
      if (row.textContent !== line) row.replaceChildren(...coloured(line));
    }
    for (const row of rows.slice(lines.length)) row.remove();
    this.point(this.#faultyLine);
  }
}
