// The counters, the clock, the smiley and the buttons that depend on how the game stands.

const byId = (id) => document.getElementById(id);

export class Dashboard {
  constructor() {
    setInterval(() => this.#tick(), 250);
  }

  get seconds() {
    return (this.shownSeconds ?? 0) + (this.since ? (performance.now() - this.since) / 1000 : 0);
  }

  get isRunning() {
    return Boolean(this.since);
  }

  show(state, seconds) {
    const isOver = state.result !== "unfinished";
    this.shownSeconds = seconds;
    this.since = state.started && !isOver ? performance.now() : null;
    byId("game").dataset.result = state.result;
    byId("mines-left").value = state.mines_left ?? "?";
    byId("squares-left").value = state.squares_left ?? "?";
    byId("undo").disabled = !state.moves || isOver;
    byId("redo").disabled = !state.can_redo;
    byId("save").disabled = !state.moves;
    byId("study").textContent = isOver ? "Review" : "Analyse";
    byId("study").classList.toggle("cw-primary", isOver);
    for (const id of ["hint", "turn", "play-on"]) byId(id).disabled = isOver;
    this.#tick();
  }

  #tick() {
    const seconds = Math.floor(this.seconds);
    byId("clock").value = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
