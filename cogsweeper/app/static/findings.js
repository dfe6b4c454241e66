// What Analyse found: the view of a board, on which squares are edited and asked about.
import { byId, created } from "./dom.js";
import { ask } from "./engine.js";
import { ReadingPlace } from "./reading_place.js";
import { View, isShortcut } from "./view.js";

const TYPED_CELLS = { " ": "#", Backspace: "#", Delete: "#", f: "F", m: "*" };
const TYPED_AS_SHOWN = /^[0-9#F?*_]$/;
const WIDE_BOARD_COLUMNS = 18;
// On a touch screen the click comes a little after the finger has lifted.
const CLICK_DELAY_MS = 60;

/** Resolves once the pointer that is down has lifted and its click has come. */
function lifting() {
  return new Promise((resume) => {
    const listening = new AbortController();
    const onLifted = () => {
      listening.abort();
      setTimeout(resume, CLICK_DELAY_MS);
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
      addEventListener(type, onLifted, { signal: listening.signal });
    }
  });
}

export class Findings {
  /** The squares that have been edited but are not yet written into the text, each with what it is to show. */
  #edits = {};
  #isWriting = false;
  #moveToOpen = null;
  #place = new ReadingPlace();
  /** Whether it is the user who moves through the findings, and not a script that is setting them up. */
  #isUserReading = false;
  view = null;
  /** Resolves once no button or finger is down. A board that is replaced in the middle of a click loses it. */
  handsOff = Promise.resolve();

  constructor(section) {
    this.section = section;
    this.result = byId("result");
    this.result.addEventListener("cw-read", () => this.#storePlace());
    this.result.addEventListener("keydown", (event) => this.#typeOnSquare(event));
    this.result.addEventListener("pointerdown", () => {
      this.handsOff = lifting();
    });
  }

  /** What is being read, as a picture's request takes it: a `square` that a step settles, or one that `is_question`. */
  get subject() {
    const sentence = this.view?.proof.current;
    const asked = sentence?.closest(".answer")?.dataset.asked;
    if (asked) return { square: asked, is_question: true };
    const step = sentence?.closest(".cw-step").dataset;
    const [square = null] = JSON.parse(step?.safe ?? step?.mines ?? "[]");
    return { square };
  }

  /** The view no longer shows the user's text, so it must not be taken for it. */
  outdate() {
    this.#edits = {};
    this.#isUserReading = false;
    this.#moveToOpen = null;
    this.view?.proof.read(null);
    this.result.inert = true;
  }

  /** If the analysis that is under way is a review, open it at the move with this number. */
  openAtMove(number) {
    this.#moveToOpen = number;
  }

  show({ html, is_editable: isEditable = false }) {
    const focused = this.result.querySelector("[data-square]:focus")?.dataset.square;
    // Findings that were not dimmed are of the same board, which keeps its place.
    const scroller = this.result.inert ? null : this.result.querySelector(".cw-scroll");
    const { scrollLeft = 0, scrollTop = 0 } = scroller ?? {};
    this.isEditable = isEditable;
    this.#isUserReading = false;
    this.result.inert = false;
    this.result.innerHTML = html;
    this.result.toggleAttribute("data-editing", this.isEditable);
    this.section.tools.allowEditing(isEditable);
    const board = this.result.querySelector(".cw-board");
    const columns = Number(board?.style.getPropertyValue("--columns"));
    this.section.element.toggleAttribute("data-wide", columns > WIDE_BOARD_COLUMNS);
    this.view = board && new View(this.result.firstElementChild);
    if (this.view) this.#returnToPlace().catch((error) => this.section.complain(error));
    if (!this.isEditable) return;
    this.view.onPick = (name) => this.#pick(name);
    if (focused) this.view.board.squares.get(focused)?.focus({ preventScroll: true });
    this.result.querySelector(".cw-scroll").scrollTo(scrollLeft, scrollTop);
  }

  /** Go to the move that was asked for, or else to where the user last was on this board. */
  async #returnToPlace() {
    const { view } = this;
    const kept = this.#place.open(this.section.work.value);
    const isMoveAsked = Boolean(this.#moveToOpen);
    const { move, asked, sentence } = isMoveAsked ? { move: this.#moveToOpen } : kept;
    this.#moveToOpen = null;
    if (move) view.timeline?.go(move);
    if (asked) await this.#askWhy(asked);
    if (view !== this.view) return;
    if (sentence >= 0) view.proof.unfoldAndRead(view.proof.allSentences[sentence]);
    this.#isUserReading = true;
    if (isMoveAsked) this.#storePlace();
  }

  #storePlace() {
    if (!this.#isUserReading) return;
    const { proof, timeline } = this.view;
    const asked = proof.current ? proof.panel.querySelector(".answer")?.dataset.asked : undefined;
    this.#place.store({ move: timeline?.move, asked, sentence: proof.allSentences.indexOf(proof.current) });
  }

  #pick(name) {
    const { brush } = this.section.tools;
    if (brush) this.#edit(name, brush);
    else if (!this.view.proof.readAbout(name)) this.#askWhy(name).catch((error) => this.section.complain(error));
  }

  async #askWhy(name) {
    const { view } = this;
    const { html } = await ask("analysis/why", { source: await this.section.request(), square: name });
    if (view !== this.view) return;
    const answer = created("div", { className: "answer", innerHTML: html });
    answer.dataset.asked = name;
    view.proof.panel.querySelector(".answer")?.remove();
    view.proof.panel.prepend(answer);
    view.proof.load(view.board);
    view.proof.advance(1);
  }

  #typeOnSquare(event) {
    if (!this.isEditable || !isShortcut(event)) return;
    const name = this.view.board.nameAt(event);
    const text = TYPED_AS_SHOWN.test(event.key) ? event.key : TYPED_CELLS[event.key];
    if (!name || !text) return;
    event.preventDefault();
    this.#edit(name, text);
  }

  // The square changes at once. Edits made while the text is being rewritten go in the next batch.
  async #edit(name, text) {
    this.view.proof.read(null);
    this.view.board.write([[name, text]]);
    this.view.board.show({});
    this.#edits[name] = text;
    if (this.#isWriting) return;
    this.#isWriting = true;
    while (Object.keys(this.#edits).length) {
      const batch = this.#edits;
      this.#edits = {};
      await this.section.edit(batch);
    }
    this.#isWriting = false;
  }
}
