// The panel of Analyse that lists what may have been misread. The doubts are a line of the board's text, so
// confirming one rewrites that text.
import { ask } from "./engine.js";
import { sections } from "./sections.js";

const MOST_LISTED = 6;

export default class Doubts {
  constructor(element) {
    this.element = element;
    this.list = element.querySelector("#doubts-list");
  }

  show(board, reply) {
    const doubts = (!board.file && reply?.doubts) || [];
    this.element.hidden = !doubts.length;
    const buttons = doubts.slice(0, MOST_LISTED).map(({ name, text }) => this.#button(`✓ ${text}`, name));
    if (doubts.length > 1) buttons.push(this.#button(`✓ All ${doubts.length} are right`, "all"));
    this.list.replaceChildren(...buttons);
  }

  #button(label, doubt) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label, value: doubt });
    button.addEventListener("click", () => this.#confirm(doubt).catch((error) => sections.analyse.complain(error)));
    return button;
  }

  async #confirm(doubt) {
    const { analyse } = sections;
    const { board } = analyse;
    const { text } = await ask("doubts/confirm", { source: await analyse.request(), doubts: [doubt] });
    if (analyse.board === board) analyse.amend("confirming the reading", { text });
  }
}
