// What Analyse found: the view of a board, on which squares are edited and asked about.
import { ask } from "./engine.js";
import { View, isShortcut } from "./view.js";

const TYPED_CELLS = { " ": "#", Backspace: "#", Delete: "#", f: "F", m: "*" };
const WIDE_BOARD = 18;

export class Findings {
  #edits = {};
  #isWriting = false;
  view = null;
  /** Resolves once no button or finger is down. A board that is replaced in the middle of a click loses it. */
  handsOff = Promise.resolve();

  constructor(section) {
    this.section = section;
    this.result = document.querySelector("#result");
    this.brushes = document.querySelector("#brushes");
    this.result.addEventListener("keydown", (event) => this.#typeOnSquare(event));
    this.result.addEventListener("pointerdown", () => {
      this.handsOff = new Promise((resume) => {
        const listening = new AbortController();
        // On a touch screen the click comes a little after the finger has lifted.
        const lifted = () => setTimeout(resume, 60, listening.abort());
        for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"])
          addEventListener(type, lifted, { signal: listening.signal });
      });
    });
  }

  /** The view no longer shows the user's text, so it must not be taken for it. */
  outdate() {
    this.#edits = {};
    this.view?.proof.read(null);
    this.result.inert = true;
  }

  show({ html, header }) {
    const focused = this.result.querySelector("[data-square]:focus")?.dataset.square;
    const { scrollLeft = 0, scrollTop = 0 } = (!this.result.inert && this.result.querySelector(".cw-scroll")) || {};
    this.isEditable = typeof header === "string";
    this.result.inert = false;
    this.result.innerHTML = html;
    this.result.toggleAttribute("data-editing", this.isEditable);
    this.brushes.hidden = !this.isEditable;
    const board = this.result.querySelector(".cw-board");
    this.section.element.toggleAttribute("data-wide", board?.style.getPropertyValue("--columns") > WIDE_BOARD);
    this.view = board && new View(this.result.firstElementChild);
    if (!this.isEditable) return;
    this.view.onPick = (name) => this.#pick(name);
    if (focused) this.view.board.squares.get(focused)?.focus({ preventScroll: true });
    this.result.querySelector(".cw-scroll").scrollTo(scrollLeft, scrollTop);
  }

  #pick(name) {
    const brush = this.brushes.querySelector(":checked").value;
    if (brush) this.#edit(name, brush);
    else if (!this.view.proof.readAbout(name)) this.#askWhy(name).catch((error) => this.section.complain(error));
  }

  async #askWhy(name) {
    const { view } = this;
    const { html } = await ask("analysis", { ...(await this.section.request()), why: name });
    if (view !== this.view) return;
    view.proof.panel.querySelector(".answer")?.remove();
    view.proof.panel.prepend(Object.assign(document.createElement("div"), { className: "answer", innerHTML: html }));
    view.proof.load(view.board);
    view.proof.advance(1);
  }

  #typeOnSquare(event) {
    const name = this.isEditable && isShortcut(event) && this.view.board.nameAt(event);
    const text = TYPED_CELLS[event.key] ?? (/^[0-9#F?*_]$/.test(event.key) && event.key);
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
