// A player's notes on a variant's unknowns: a liar, the number of a letter, a second mine. Like flags they are only
// claims, and nothing that reasons is ever sent them. A note is the name of an option, such as "number(A)=3".
import { created } from "./dom.js";
import { say } from "./labels.js";

const NOTE_KEY = "x";

/** The notes with this option, or with none for null, in place of any other of its unknown. */
function withNote(notes, unknown, option) {
  const others = notes.filter((name) => !unknown.options.some((each) => each.name === name));
  return option ? [...others, option.name] : others;
}

function notedOption(notes, unknown) {
  return unknown.options.find((option) => notes.includes(option.name));
}

/** The notes after one more click on a square, which goes through the values of its unknowns and then back to none. */
function withNextNote(notes, unknowns) {
  let changed = notes;
  // As on a counter, an unknown that comes back to none moves the next one on.
  for (const unknown of unknowns) {
    const next = unknown.options[unknown.options.indexOf(notedOption(notes, unknown)) + 1];
    changed = withNote(changed, unknown, next);
    if (next) break;
  }
  return changed;
}

export class NotePad {
  #board = null;
  #unknowns = [];
  #notes = [];
  /** For each unknown that belongs to no square, the list in which its value is chosen. */
  #lists = new Map();
  #switch = created("input", { type: "checkbox", name: "noting" });

  /**
   * `element` is to hold the controls, and `stage` holds the board. `change` is given a function from the stored
   * notes to the new ones, and must then `show` them.
   */
  constructor(element, stage, change) {
    this.element = element;
    this.change = change;
    this.#switch.setAttribute("role", "switch");
    // These run before the board's own listeners, and keep from them whatever made a note.
    stage.addEventListener("click", (event) => this.#switch.checked && this.#takeEvent(event), true);
    stage.addEventListener("keydown", (event) => this.#isNoteKey(event) && this.#takeEvent(event), true);
  }

  /** How many further mines are noted. */
  get furtherMines() {
    return this.#shownUnknowns.filter((unknown) => unknown.is_mine).length;
  }

  /** `unknowns` are as `notable_unknowns` gives them. With none, or no board, the pad is put away. */
  show(board, unknowns, notes) {
    const areNew = JSON.stringify(unknowns) !== JSON.stringify(this.#unknowns);
    this.#board = board;
    this.#notes = notes;
    if (areNew) this.#build(unknowns);
    this.element.hidden = !board || !unknowns.length;
    if (this.element.hidden) {
      this.#switch.checked = false;
      return;
    }
    for (const [unknown, list] of this.#lists) list.value = notedOption(notes, unknown)?.name ?? "";
    board.showNotes(this.#badges());
  }

  /**
   * Take the gesture for a flag as a note, if it can be one: on a flag it adds a further mine, and on a clue it moves
   * that clue's note on. Says whether it did. A flag that has all its mines loses them, and is left to be taken off.
   */
  takesMark(name) {
    const cell = this.#board?.cell(name);
    if (cell === "F") {
      const mines = this.#unknownsAt(name).filter((unknown) => unknown.is_mine);
      const next = mines.find((unknown) => !notedOption(this.#notes, unknown));
      if (next) this.change((notes) => withNote(notes, next, next.options[0]));
      else if (mines.length) this.change((notes) => mines.reduce((left, mine) => withNote(left, mine, null), notes));
      return Boolean(next);
    }
    return Boolean(cell) && !this.#board.isHidden(name) && this.#noteAt(name);
  }

  #isNoteKey({ key, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey) return false;
    return key?.toLowerCase() === NOTE_KEY || (this.#switch.checked && ["Enter", " "].includes(key));
  }

  /** While notes are being made, a click on a square that has nothing to note must not probe it instead. */
  #takeEvent(event) {
    const name = this.element.hidden ? undefined : this.#board.nameAt(event);
    if (!name) return;
    event.preventDefault();
    event.stopPropagation();
    this.#noteAt(name);
  }

  /** Move a square's note on, and say whether it can have one. */
  #noteAt(name) {
    const unknowns = this.#unknownsAt(name);
    if (unknowns.length) this.change((notes) => withNextNote(notes, unknowns));
    return unknowns.length > 0;
  }

  /** The unknowns of a square that it can still have, and those of the letter that it shows. */
  #unknownsAt(name) {
    const [letter] = this.#board.cell(name).split(":");
    return this.#unknowns.filter((unknown) => [name, letter].includes(unknown.bearer) && this.#mayExist(unknown));
  }

  /** False for a second mine on an uncovered square, say, or for a liar on a shown mine. */
  #mayExist({ bearer, needs_mine: needsMine }) {
    if (needsMine === null || this.#board.isHidden(bearer)) return true;
    return needsMine === (this.#board.cell(bearer) === "*");
  }

  /** The unknowns whose notes are drawn on the board. */
  get #shownUnknowns() {
    if (this.element.hidden) return [];
    return this.#unknowns.filter((each) => each.bearer && notedOption(this.#notes, each) && this.#mayExist(each));
  }

  /** The notes as `Board.showNotes` takes them. */
  #badges() {
    const badges = {};
    for (const unknown of this.#shownUnknowns) {
      const { text, meaning } = notedOption(this.#notes, unknown);
      const earlier = badges[unknown.bearer];
      if (!earlier) badges[unknown.bearer] = { text, meaning };
      else badges[unknown.bearer] = { text: `${earlier.text}/${text}`, meaning: `${earlier.meaning}; ${meaning}` };
    }
    return badges;
  }

  #build(unknowns) {
    this.#unknowns = unknowns;
    this.#lists.clear();
    const controls = [created("b", { textContent: say("app.notes.title"), title: say("app.notes.about") })];
    if (unknowns.some((unknown) => unknown.is_of_square)) {
      const label = created("label", { className: "cw-switch", title: say("app.notes.by_click.about") });
      label.append(this.#switch, say("app.notes.by_click"));
      controls.push(label);
    } else {
      this.#switch.checked = false;
    }
    const groups = new Map();
    for (const unknown of unknowns.filter((each) => !each.is_of_square)) {
      const { owner } = unknown;
      if (!groups.has(owner)) groups.set(owner, created("span", { className: "owner", textContent: owner }));
      groups.get(owner).append(this.#listFor(unknown));
    }
    this.element.replaceChildren(...controls, ...groups.values());
  }

  /** Beside its owner's name, a value is enough. Anything else is said in full. */
  #listFor(unknown) {
    const isBrief = unknown.owner && !unknown.is_truth;
    const choices = unknown.options.map(({ name, text, meaning }) => new Option(isBrief ? text : meaning, name));
    const list = created("select", { title: unknown.about, ariaLabel: `${unknown.owner} ${unknown.about}`.trim() });
    list.append(new Option(unknown.owner ? "?" : say("app.notes.none"), ""), ...choices);
    list.addEventListener("change", () => {
      const option = unknown.options.find(({ name }) => name === list.value);
      this.change((notes) => withNote(notes, unknown, option));
    });
    this.#lists.set(unknown, list);
    return list;
  }
}
