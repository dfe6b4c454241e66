// The assistant beside a game: its switches, its marks on the board, and its answers.
import { ask, giveUp } from "./engine.js";
import { bindForm } from "./forms.js";
import { Proof } from "./proof.js";

const ENGINES = ["zero", "binary", "set", "complete"];

export class Assistant {
  constructor(game) {
    this.game = game;
    this.form = document.querySelector("#switches");
    this.hintButton = document.querySelector("#hint");
    this.proof = new Proof(document.querySelector("#answer"), game.element.querySelector(".cw-reading"));
    this.asked = 0;
    this.keepSwitches = bindForm(this.form, game.work, "switches");
    this.form.addEventListener("change", ({ target }) => {
      if (target.name === "assistant") game.work.set({ isAssistantAside: false });
      this.refresh();
    });
    this.hintButton.addEventListener("click", () => this.hint());
    for (const part of [this.proof.panel, this.proof.controls])
      part.addEventListener("click", () => this.#keepBoardInView());
  }

  isOn(name) {
    return this.form.elements.assistant.checked && this.form.elements[name].checked;
  }

  /** Marks would give a puzzle away, so the assistant is off for one, and on again for the next game that is dealt. */
  suit(isPuzzle) {
    const { work } = this.game;
    const { assistant } = this.form.elements;
    const mustSwitch = isPuzzle ? assistant.checked : work.value.isAssistantAside;
    if (!mustSwitch) return;
    assistant.checked = !isPuzzle;
    work.set({ isAssistantAside: isPuzzle });
    this.keepSwitches();
  }

  turnOff(name) {
    if (!this.form.elements[name].checked) return;
    this.form.elements[name].checked = false;
    this.keepSwitches();
  }

  /**
   * The board has changed. Advice is fetched apart from moves, so that a click never waits for thought.
   * `cause` is "move" when autoplay would be part of that move, and "another tab" when it is that tab's to do.
   */
  async refresh(cause = "switch") {
    this.form.querySelector("fieldset").disabled = !this.form.elements.assistant.checked;
    this.cause = cause;
    this.asked += 1;
    this.#setGrade(1);
    this.proof.load(this.game.board);
    this.isStale = true;
    giveUp(this.advising);
    if (this.isFetching) return;
    this.#setFetching(true);
    while (this.isStale) {
      this.isStale = false;
      await this.#advise().catch((error) => this.game.complain(error));
    }
    this.#setFetching(false);
  }

  hint() {
    const grade = this.grade;
    this.#setGrade(Math.min(grade + 1, 3));
    return this.#ask({ grade });
  }

  why(square) {
    return this.#ask({ square });
  }

  #setGrade(grade) {
    this.grade = grade;
    this.hintButton.textContent = ["Hint", "More", "Answer"][grade - 1];
  }

  #setFetching(isFetching) {
    this.isFetching = isFetching;
    this.game.element.setAttribute("aria-busy", isFetching);
  }

  // Where odds take seconds the marks are fetched first, and autoplay goes on without waiting for the rest.
  async #advise() {
    const { game, asked } = this;
    if (!game.saved) return;
    this.advising = new AbortController();
    const { signal } = this.advising;
    const engines = ENGINES.filter((name) => this.isOn(name));
    const recommend = this.isOn("recommend");
    const needsOdds = recommend || this.isOn("odds");
    const rounds = [];
    if (engines.length > 0 && (game.hasSlowOdds || !needsOdds)) rounds.push("marks");
    if (needsOdds) rounds.push("all");
    if (game.isOver) return this.#say({ heading: "", html: "" });
    if (!rounds.length) this.#show({ scene: {} }, asked, false);
    for (const round of rounds) {
      const wanted = { engines, recommend, marks_only: round === "marks" };
      const advice = await ask("play/advice", { game: game.saved, wanted }, signal);
      if (this.isStale) return;
      this.#show(advice, asked, engines.length > 0 || recommend);
      const safe = Object.entries(advice.scene.marks ?? {}).filter(([, mark]) => mark === "safe");
      const names = safe.map(([name]) => name);
      if (names.length && this.isOn("autoplay") && this.cause !== "another tab")
        return game.move("sweep", names, this.cause === "move");
    }
  }

  #show(advice, asked, givesReasons) {
    this.game.board.show({ ...advice.scene, odds: this.isOn("odds") ? advice.scene.odds : undefined });
    // The answer to a question asked meanwhile keeps the panel.
    if (asked === this.asked) this.#say(givesReasons ? advice : { heading: "Reasons", html: "" });
  }

  async #ask(question) {
    this.asked += 1;
    const { asked } = this;
    giveUp(this.asking);
    this.asking = new AbortController();
    const { signal } = this.asking;
    this.game.element.toggleAttribute("data-asking", true);
    try {
      await this.game.settled;
      const answer = await ask("play/question", { game: this.game.saved, question }, signal);
      if (asked !== this.asked) return;
      this.#say(answer);
      this.proof.read(this.proof.sentences[0] ?? null);
      this.#keepBoardInView(question.square ? "nearest" : "start");
    } catch (error) {
      this.game.complain(error);
    } finally {
      if (signal === this.asking.signal) this.game.element.removeAttribute("data-asking");
    }
  }

  // On a phone the reasons lie below the board, and the sentence that is being read floats at the foot of the screen.
  #keepBoardInView(block = "nearest") {
    if (getComputedStyle(this.proof.controls).position === "fixed")
      document.querySelector("#table").scrollIntoView({ block });
  }

  #say({ heading, html }) {
    document.querySelector("#answer-heading").textContent = heading;
    this.proof.panel.innerHTML = html.trim();
    this.proof.load(this.game.board);
  }
}
