// The dialog of Analyse in which the user tests a claim of their own, on the board without its marks.
import { ClaimPicker } from "./claim_picker.js";
import { byId, onClicks } from "./dom.js";
import { ask, giveUp } from "./engine.js";
import { notify, report } from "./notices.js";
import { sections } from "./sections.js";
import { View } from "./view.js";

export default class Claim {
  /** The request for a grade that is under way, if any. */
  #grading = null;
  #showsGrade = false;

  constructor() {
    this.dialog = byId("claim-dialog");
    this.stage = byId("claim-view");
    this.notice = byId("claim-trouble");
    const actions = { "test-claim": () => this.#open(), "claim-close": () => this.dialog.close() };
    onClicks(actions, (error) => sections.analyse.complain(error));
    this.dialog.addEventListener("close", () => {
      giveUp(this.#grading);
      this.stage.replaceChildren();
    });
  }

  show(_board, reply) {
    byId("test-claim").disabled = reply?.kind !== "position";
  }

  async #open() {
    this.source = await sections.analyse.request();
    const reply = await ask("claim/board", this.source);
    this.bareHtml = reply.html;
    this.picker = new ClaimPicker({
      hasTotal: reply.has_total,
      onCheck: () => this.#check().catch((error) => report(this.notice, error)),
      onChange: () => this.#dropGrade(),
    });
    this.dialog.showModal();
    this.#draw(reply.html, false);
  }

  async #check() {
    const { square, kind, because } = this.picker;
    giveUp(this.#grading);
    const mine = new AbortController();
    this.#grading = mine;
    const claim = { source: this.source, square, is_mine: kind === "mine", because };
    const { html } = await ask("claim/grade", claim, mine.signal);
    if (this.#grading !== mine || !this.dialog.open) return;
    this.#draw(html, true);
    const verdict = this.stage.querySelector(".cw-notice");
    verdict.role = "status";
    verdict.scrollIntoView({ block: "nearest" });
  }

  /** A grade must not stay on the screen beside a claim that has changed. */
  #dropGrade() {
    giveUp(this.#grading);
    this.#grading = null;
    if (this.#showsGrade) this.#draw(this.bareHtml, false);
  }

  /** Draw the view anew, with the focus and the board's scrolling as they were. */
  #draw(html, showsGrade) {
    const focused = document.activeElement;
    const { scrollLeft = 0, scrollTop = 0 } = this.stage.querySelector(".cw-scroll") ?? {};
    this.#showsGrade = showsGrade;
    this.stage.innerHTML = html;
    const view = new View(this.stage.firstElementChild);
    this.picker.attach(view);
    this.stage.querySelector(".cw-scroll").scrollTo(scrollLeft, scrollTop);
    notify(this.notice, "");
    if (focused.dataset.square) view.board.focus(focused.dataset.square);
    const controls = [...this.picker.form.elements];
    controls.find(({ name, value }) => name === focused.name && value === focused.value)?.focus();
  }
}
