// The panel of Analyse for the user's notes on unknowns. They are kept with the board, and change no analysis.
import { byId } from "./dom.js";
import { NotePad } from "./note_pad.js";
import { sections } from "./sections.js";

export default class Notes {
  #unknowns = [];

  constructor(element) {
    this.pad = new NotePad(element, byId("result"), (change) => this.#change(change));
  }

  show(board, reply) {
    this.#unknowns = reply?.unknowns ?? [];
    this.#draw(board);
  }

  #draw(board) {
    this.pad.show(sections.analyse.view?.board ?? null, this.#unknowns, board.notes ?? []);
  }

  async #change(change) {
    const { analyse } = sections;
    await analyse.work.change("noting", ({ board }) => ({ board: { ...board, notes: change(board.notes ?? []) } }));
    this.#draw(analyse.board);
  }
}
