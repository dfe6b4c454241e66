// The panel of Analyse that lists what may have been misread. The doubts are a line of the board's text, so
// confirming one rewrites that text.
import { created } from "./dom.js";
import { ask } from "./engine.js";
import { say } from "./labels.js";
import { sections } from "./sections.js";

const MOST_LISTED = 6;

export default class Doubts {
  /** Confirmations are made one at a time, since each rewrites the text that the one before has left. */
  #lastConfirmation = Promise.resolve();
  /** The board that the buttons speak of. A click must not confirm anything on one that has taken its place. */
  #listedFor = null;

  constructor(element) {
    this.element = element;
    this.list = element.querySelector("#doubts-list");
  }

  show(board, reply) {
    const doubts = reply?.doubts ?? [];
    this.element.hidden = !doubts.length;
    const buttons = doubts.slice(0, MOST_LISTED).map(({ name, text }) => this.#button(text, name));
    const forAll = doubts.length === 2 ? say("app.doubts.both") : say("app.doubts.all", { count: doubts.length });
    if (doubts.length > 1) buttons.push(this.#button(forAll, "all"));
    const hadFocus = this.list.contains(document.activeElement);
    this.list.replaceChildren(...buttons);
    this.#listedFor = board;
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
  }

  #button(label, doubt) {
    const button = created("button", { type: "button", textContent: `✓ ${label}`, value: doubt });
    button.addEventListener("click", () => {
      const confirmation = this.#lastConfirmation.then(() => this.#confirm(doubt));
      this.#lastConfirmation = confirmation.catch((error) => sections.analyse.complain(error));
    });
    return button;
  }

  async #confirm(doubt) {
    const { analyse } = sections;
    const { board } = analyse;
    if (board !== this.#listedFor) return;
    const { text } = await ask("doubts/confirm", { source: await analyse.request(), doubts: [doubt] });
    if (analyse.board !== board) return;
    analyse.rewrite("confirming_the_reading", text);
    this.#listedFor = analyse.board;
  }
}
