// Wires up one view: its board, its steps, its timeline if it has one, and their keys.
import { Board } from "./board.js";
import { Proof } from "./proof.js";
import { Timeline } from "./timeline.js";

/** Whether an event is meant for a field or a dialog. */
export function isTyping(event) {
  const fields = "textarea, select, dialog, input:not([type=checkbox], [type=radio], [type=range], [type=file])";
  return Boolean(event.target.closest?.(fields));
}

/** Whether a key press is free for a shortcut, and not meant for the browser or for a field. */
export function isShortcut(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return false;
  // Arrows choose among tools only for someone who came to them by keyboard.
  const isChoosing = event.key.startsWith("Arrow") && event.target.matches("[type=radio]:not([data-clicked])");
  return !isChoosing && !isTyping(event);
}

export class View {
  constructor(element) {
    const data = JSON.parse(element.querySelector(":scope > script").textContent);
    this.element = element;
    this.board = new Board(element.querySelector(".cw-stage"));
    this.proof = new Proof(element.querySelector(".cw-panel"), element.querySelector(".cw-reading"));
    this.oddsSwitch = element.querySelector("[data-shows-odds]");
    this.oddsSwitch?.addEventListener("change", () => this.board.showOdds(this.oddsSwitch.checked));
    if (data.frames) this.timeline = new Timeline(element, this.board, this.proof, data);
    else {
      this.board.show(data.scene);
      this.proof.load(this.board);
    }
    /** What picking a square does. The app's editor puts its own here. */
    this.onPick = (name) => (this.timeline ? this.timeline.goToSquare(name) : this.proof.readAbout(name));
    this.board.element.addEventListener("click", (event) => this.#pick(event));
    this.board.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#pick(event);
    });
  }

  /** Do what a key press is a shortcut for, if anything. Letters count in either case. */
  press(event) {
    if (!isShortcut(event)) return;
    const isLetter = event.key.length === 1;
    const action = this.#actionsByKey()[isLetter ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Pass on the square that was clicked, or on which Enter was pressed. */
  #pick(event) {
    const name = this.board.nameAt(event);
    if (name === undefined) return;
    // A click must not take the arrow keys away from reading and stepping.
    if (event.type === "click" && !this.element.closest("[data-editing]")) event.target.blur();
    this.onPick(name);
  }

  #actionsByKey() {
    const { proof, timeline } = this;
    const reading = {
      ArrowDown: () => proof.advance(1),
      ArrowUp: () => proof.advance(-1),
      Escape: () => proof.read(null),
      o: () => this.oddsSwitch?.click(),
    };
    if (!timeline) return { ...reading, ArrowRight: reading.ArrowDown, ArrowLeft: reading.ArrowUp };
    return {
      ...reading,
      ArrowRight: () => timeline.go(timeline.move + 1),
      ArrowLeft: () => timeline.go(timeline.move - 1),
      Home: () => timeline.go(1),
      End: () => timeline.go(Infinity),
      n: () => timeline.goToMistake(1),
      p: () => timeline.goToMistake(-1),
    };
  }
}
