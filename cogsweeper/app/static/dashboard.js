// The counters, the clock, the smiley and the buttons that depend on how the game stands.
import { byId } from "./dom.js";
import { say } from "./labels.js";

const TICK_MS = 250;

export class Dashboard {
  #secondsWhenShown = 0;
  /** When the clock last started to run, or null while it stands. */
  #runningSince = null;

  constructor() {
    setInterval(() => this.#tick(), TICK_MS);
  }

  get seconds() {
    const elapsedMs = this.isRunning ? performance.now() - this.#runningSince : 0;
    return this.#secondsWhenShown + elapsedMs / 1000;
  }

  get isRunning() {
    return this.#runningSince !== null;
  }

  /** Put a running clock forward to another tab's time, if that is later. */
  catchUp(seconds) {
    if (this.isRunning) this.#secondsWhenShown += Math.max(seconds - this.seconds, 0);
  }

  show(state, seconds) {
    const isOver = state.result !== "unfinished";
    this.#secondsWhenShown = seconds;
    this.#runningSince = state.started && !isOver ? performance.now() : null;
    byId("game").dataset.result = state.result;
    byId("mines-left").value = state.mines_left ?? "?";
    byId("squares-left").value = state.squares_left ?? "?";
    byId("undo").disabled = !state.moves || isOver;
    byId("redo").disabled = !state.can_redo;
    byId("save").disabled = !state.moves;
    byId("study").textContent = say(isOver ? "app.play.review" : "app.section.analyse");
    byId("study").classList.toggle("cw-primary", isOver);
    for (const id of ["hint", "turn", "play-on"]) byId(id).disabled = isOver;
    this.#tick();
  }

  #tick() {
    const seconds = Math.floor(this.seconds);
    const minutes = Math.floor(seconds / 60);
    const twoDigits = String(seconds % 60).padStart(2, "0");
    byId("clock").value = `${minutes}:${twoDigits}`;
  }
}
