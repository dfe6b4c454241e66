// The assistant beside a game: its switches, its marks on the board, and its answers.
import { byId } from "./dom.js";
import { ask, giveUp } from "./engine.js";
import { bindForm } from "./forms.js";
import { say } from "./labels.js";
import { Proof } from "./proof.js";

const ENGINES = ["zero", "binary", "set", "complete"];
/** The label of the button that gives each grade of hint, from the first. */
const HINT_LABELS = ["app.hint", "app.play.hint.more", "app.play.hint.answer"];

function safeSquaresIn(scene) {
  const marks = scene.marks ?? {};
  return Object.keys(marks).filter((name) => marks[name] === "safe");
}

export class Assistant {
  /** Counts all that has claimed the panel of reasons. A reply is shown there only if nothing has claimed it since. */
  #claims = 0;
  /** The question whose answer has the panel, or null. */
  #question = null;
  #nextGrade = 1;
  #isFetching = false;
  /** Whether the board or the switches have changed since the advice that is being fetched was asked for. */
  #isStale = false;
  #cause = null;
  #advising = null;
  #asking = null;

  constructor(play) {
    this.play = play;
    this.form = byId("switches");
    this.hintButton = byId("hint");
    this.proof = new Proof(byId("answer"), play.element.querySelector(".cw-reading"));
    this.keepSwitches = bindForm(this.form, play.work, "switches");
    this.form.addEventListener("change", ({ target }) => {
      if (target.name === "assistant") play.work.set({ isAssistantAside: false });
      this.refresh();
    });
    this.hintButton.addEventListener("click", () => this.hint());
    for (const part of [this.proof.panel, this.proof.controls]) {
      part.addEventListener("click", () => this.#keepBoardInView());
    }
  }

  isOn(name) {
    return this.form.elements.assistant.checked && this.form.elements[name].checked;
  }

  /** Marks would give a puzzle away, so the assistant is off for one, and on again for the next game that is dealt. */
  suit(isPuzzle) {
    const { work } = this.play;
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
    this.#cause = cause;
    this.#claimPanel(null);
    this.#setNextGrade(1);
    this.proof.load(this.play.board);
    this.#isStale = true;
    giveUp(this.#advising);
    if (this.#isFetching) return;
    this.#setFetching(true);
    while (this.#isStale) {
      this.#isStale = false;
      await this.#advise().catch((error) => this.play.complain(error));
    }
    this.#setFetching(false);
  }

  /** A flag has been set or taken off. What was said of the player's flags may no longer hold, so it is said afresh. */
  followFlag(square, isTakenOff) {
    if (this.#question) {
      if (isTakenOff) this.lastQuestion()();
      return;
    }
    // A flag on a proven mine changes nothing, and the proof that is being read should stay.
    if (isTakenOff || this.play.board.scene.marks?.[square] !== "mine") this.refresh();
  }

  hint(grade = this.#nextGrade) {
    this.#setNextGrade(Math.min(grade + 1, HINT_LABELS.length));
    return this.#ask({ grade });
  }

  why(square) {
    return this.#ask({ square });
  }

  /** A function that asks again the question that is answered now, if there is one and the game has not moved on. */
  lastQuestion() {
    const question = this.#question;
    const game = this.play.game.stored;
    return () => {
      if (!question || game !== this.play.game.stored) return;
      if (question.square) this.why(question.square);
      else this.hint(question.grade);
    };
  }

  /** Take up the words of the page's new language. */
  relabel() {
    this.#setNextGrade(this.#nextGrade);
  }

  #claimPanel(question) {
    this.#question = question;
    this.#claims += 1;
    return this.#claims;
  }

  #setNextGrade(grade) {
    this.#nextGrade = grade;
    this.hintButton.textContent = say(HINT_LABELS[grade - 1]);
  }

  #setFetching(isFetching) {
    this.#isFetching = isFetching;
    this.play.element.setAttribute("aria-busy", isFetching);
  }

  /** What to ask for, in order. Where odds take seconds, the marks come first, and autoplay need not wait. */
  #requests() {
    const engines = ENGINES.filter((name) => this.isOn(name));
    const recommend = this.isOn("recommend");
    const needsOdds = recommend || this.isOn("odds");
    const needsMarksAlone = engines.length > 0 && (this.play.game.furniture.has_slow_odds || !needsOdds);
    const requests = [];
    if (needsMarksAlone) requests.push({ engines, recommend, marks_only: true });
    if (needsOdds) requests.push({ engines, recommend, marks_only: false });
    return requests;
  }

  async #advise() {
    const { game } = this.play;
    const claim = this.#claims;
    if (!game.stored) return;
    if (game.isOver) {
      this.#showReasons({ heading: "", html: "" });
      return;
    }
    this.#advising = new AbortController();
    const { signal } = this.#advising;
    const requests = this.#requests();
    if (!requests.length) this.#showAdvice({ scene: {} }, claim, false);
    for (const wanted of requests) {
      const advice = await ask("play/advice", { game: game.stored, wanted }, signal);
      if (this.#isStale) return;
      this.#showAdvice(advice, claim, wanted.engines.length > 0 || wanted.recommend);
      const safe = safeSquaresIn(advice.scene);
      const playsHere = this.isOn("autoplay") && this.#cause !== "another tab";
      if (playsHere && safe.length) {
        await this.play.move("sweep", safe, this.#cause === "move");
        return;
      }
    }
  }

  #showAdvice(advice, claim, givesReasons) {
    const odds = this.isOn("odds") ? advice.scene.odds : undefined;
    this.play.board.show({ ...advice.scene, odds });
    // The answer to a question asked meanwhile keeps the panel.
    if (claim !== this.#claims) return;
    this.#showReasons(givesReasons ? advice : { heading: say("app.play.reasons"), html: "" });
  }

  async #ask(question) {
    const { play } = this;
    const claim = this.#claimPanel(question);
    giveUp(this.#asking);
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    play.element.toggleAttribute("data-asking", true);
    try {
      await play.queue.settled;
      const answer = await ask("play/question", { game: play.game.stored, question }, signal);
      if (claim !== this.#claims) return;
      this.#showReasons(answer);
      this.proof.read(this.proof.sentences[0] ?? null);
      this.#keepBoardInView(question.square ? "nearest" : "start");
    } catch (error) {
      play.complain(error);
    } finally {
      if (signal === this.#asking.signal) play.element.removeAttribute("data-asking");
    }
  }

  // On a phone the reasons lie below the board, and the sentence that is being read floats at the foot of the screen.
  #keepBoardInView(block = "nearest") {
    const isFloating = getComputedStyle(this.proof.controls).position === "fixed";
    if (isFloating) byId("table").scrollIntoView({ block });
  }

  #showReasons({ heading, html }) {
    byId("answer-heading").textContent = heading;
    this.proof.panel.innerHTML = html.trim();
    this.proof.load(this.play.board);
  }
}
