// Lets a player make a claim on a drawn board: one covered square, and the numbers that prove it.
import { byId } from "./dom.js";
import { paragraph, say } from "./labels.js";

// The board text of the squares that show no number.
const STATES = new Set(["#", "F", "?", "_", "*", "~"]);

export class ClaimPicker {
  square = null;
  #cited = new Set();
  #usesTotal = false;

  /**
   * `kind` is "safe" or "mine" if the player has no choice of it, and then no flag can be claimed. `onCheck` is called
   * when they ask for the claim to be judged, and `onChange` whenever they change it.
   */
  constructor({ kind = null, hasTotal, onCheck, onChange = () => {} }) {
    this.hasChoice = kind === null;
    this.kind = kind ?? "safe";
    this.hasTotal = hasTotal;
    this.onCheck = onCheck;
    this.onChange = onChange;
  }

  /** The reason, as Python takes it. */
  get because() {
    return [...this.#cited, ...(this.#usesTotal ? ["total"] : [])];
  }

  /** Take the clicks on this view's board, and show the claim on it. The claim outlives a view that is drawn anew. */
  attach(view) {
    this.board = view.board;
    this.form = this.#newForm();
    view.element.querySelector(".cw-panel").before(this.form);
    view.element.toggleAttribute("data-claiming", true);
    view.onPick = (name) => this.#pick(name);
    for (const [name, clue] of this.board.regions) {
      clue.tabIndex = 0;
      clue.addEventListener("click", () => this.#toggle(name));
      clue.addEventListener("keydown", ({ key }) => key === "Enter" && this.#toggle(name));
    }
    this.#show();
  }

  /** Mark the claim on a board, which need not be the one that takes the clicks. */
  markOn(board) {
    for (const [name, element] of [...board.squares, ...board.regions]) {
      element.toggleAttribute("data-claimed", name === this.square);
      element.toggleAttribute("data-cited", this.#cited.has(name));
    }
  }

  #newForm() {
    const form = byId("claim-form").content.firstElementChild.cloneNode(true);
    const { kind, total, clear } = form.elements;
    form.querySelector(".segments").hidden = !this.hasChoice;
    total.closest("label").hidden = !this.hasTotal;
    form.addEventListener("change", () => {
      this.kind = kind.value;
      this.#usesTotal = total.checked;
      this.#changed();
    });
    clear.addEventListener("click", () => {
      this.square = null;
      this.#cited.clear();
      this.#usesTotal = false;
      this.#changed();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.onCheck();
    });
    return form;
  }

  /** A covered square becomes the move, and a number joins or leaves the reason. One that is both is the move first. */
  #pick(name) {
    const { cell, borne } = this.board.squares.get(name).dataset;
    const canBeClaimed = this.board.isHidden(name) && (this.hasChoice || cell !== "F");
    const showsClue = borne !== undefined || !STATES.has(cell);
    if (canBeClaimed && !(showsClue && this.square)) {
      this.square = name;
      this.#changed();
    } else if (showsClue) {
      this.#toggle(name);
    }
  }

  #toggle(name) {
    if (!this.#cited.delete(name)) this.#cited.add(name);
    this.#changed();
  }

  #changed() {
    this.#show();
    this.onChange();
  }

  #show() {
    const { kind, total, check, clear } = this.form.elements;
    kind.value = this.kind;
    total.checked = this.#usesTotal;
    check.disabled = !this.square;
    clear.disabled = !this.square && !this.because.length;
    this.form.querySelector(".claim-so-far").textContent = this.#inWords();
    this.markOn(this.board);
  }

  #inWords() {
    if (!this.square) return say("app.claim.pick_square");
    const move = say(`app.claim.says.${this.kind}`, { square: this.square });
    if (!this.#cited.size) return paragraph([move, say("app.claim.pick_numbers")]);
    return paragraph([move, say("app.claim.numbers", { clues: [...this.#cited].join(say("list.comma")) })]);
  }
}
