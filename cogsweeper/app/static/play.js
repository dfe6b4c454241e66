// The Play section: one game, whose moves go to the server in the order that they were made.
import { Assistant } from "./assistant.js";
import { Board } from "./board.js";
import { Dashboard } from "./dashboard.js";
import { Dealing } from "./dealing.js";
import { watchGestures } from "./pointer.js";
import { notify, post, report } from "./server.js";
import { isShortcut } from "./view.js";

const KEPT = "cogsweeper-game";
const TURN_PAUSE_MS = 140;
const BUTTON_KEYS = {
  h: "#hint",
  a: "#turn",
  p: "#play-on",
  u: "#undo",
  s: "#save",
  n: "#new-game",
  r: "#smiley",
  o: "[name=odds]",
};

export class Play {
  /** `study` takes a board or a log as text, with a rule file, to the Analyse section. */
  constructor(study) {
    this.element = document.querySelector("#game");
    this.notice = document.querySelector("#status");
    this.playOnButton = document.querySelector("#play-on");
    this.dashboard = new Dashboard();
    this.dealing = new Dealing((settings) => this.deal(settings));
    this.assistant = new Assistant(this);
    watchGestures(document.querySelector("#table"), (meaning, name) => this.#gesture(meaning, name));
    const buttons = {
      "new-game": () => this.dealing.open(),
      smiley: () => this.deal(this.settings ?? this.dealing.settings),
      undo: () => this.#undo(),
      turn: () => this.move("turn"),
      "play-on": () => this.#playOn(),
      save: () => this.#save(),
      study: async () => study(this.isOver ? await this.#log() : this.#boardText(), this.settings.rules.rule_text),
    };
    for (const [id, action] of Object.entries(buttons)) {
      document.getElementById(id).addEventListener("click", () => action()?.catch((error) => this.complain(error)));
    }
    this.#resume().catch((error) => this.complain(error));
  }

  get isOver() {
    return this.state.result !== "unfinished";
  }

  async deal(settings) {
    const state = await post("games", settings);
    this.#sitDown(state.key, settings, state);
    const hadFocus = this.dealing.dialog.open || document.activeElement === document.body;
    this.dealing.dialog.close();
    if (hadFocus && !this.element.hidden) this.board.focus();
  }

  /** Resolves to whether the move was made. */
  move(kind, squares = []) {
    const { key, signal } = this;
    this.settled = this.settled.then(async () => {
      this.element.toggleAttribute("data-moving", true);
      try {
        const state = await post(
          `games/${key}/moves`,
          { kind, squares, question_marks: this.dealing.wantsQuestionMarks },
          signal,
        );
        this.#show(state, kind);
        return true;
      } catch (error) {
        this.complain(error);
        return false;
      } finally {
        this.element.removeAttribute("data-moving");
      }
    });
    return this.settled;
  }

  complain(error) {
    report(this.notice, error);
  }

  press(event) {
    if (!this.board || !isShortcut(event)) return;
    const { proof } = this.assistant;
    const key = event.key.toLowerCase();
    if (BUTTON_KEYS[key]) this.element.querySelector(BUTTON_KEYS[key]).click();
    else if (key === "." || key === ",") proof.advance(key === "." ? 1 : -1);
    else if (key === "escape") proof.read(null);
    else if (key === "g") this.board.focus(this.board.scene.best);
    else if (key.startsWith("arrow") && event.target === document.body) this.board.focus();
    else return;
    event.preventDefault();
  }

  async #resume() {
    const { key, settings } = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
    const state = key && (await post(`games/${key}/moves`, { kind: "look" }).catch(() => null));
    if (state) return this.#sitDown(key, settings, state);
    const fresh = await post("games", this.dealing.settings);
    if (!this.key) this.#sitDown(fresh.key, this.dealing.settings, fresh);
  }

  #sitDown(key, settings, state) {
    this.leaving?.abort();
    this.leaving = new AbortController();
    Object.assign(this, { key, settings, signal: this.leaving.signal, settled: Promise.resolve() });
    Object.assign(this, { mines: state.mines, hasSlowOdds: state.has_slow_odds });
    sessionStorage.setItem(KEPT, JSON.stringify({ key, settings }));
    this.playOnButton.ariaPressed = "false";
    document.querySelector("#table").innerHTML = state.board;
    document.querySelector("#about").textContent = state.about + (settings.no_guess ? " · no guessing" : "");
    notify(document.querySelector("#rules"), state.rules, "plain");
    this.board = new Board(this.element);
    this.#show(state, "look");
  }

  #show(state, kind) {
    const isUnchanged = kind !== "look" && state.moves === this.state.moves;
    this.state = state;
    this.board.write([...this.board.squares.keys()].map((name, index) => [name, state.cells[index]]));
    this.board.show(this.isOver ? this.#finalScene() : kind === "undo" ? {} : this.board.scene);
    this.dashboard.show(state);
    const ending = { won: `Cleared in ${state.seconds.toFixed(1)} s.`, lost: "That was a mine." };
    notify(
      this.notice,
      [ending[state.result], state.said].filter(Boolean).join(" "),
      { won: "good", lost: "bad" }[state.result] ?? "luck",
    );
    if (kind !== "mark" && !isUnchanged) this.assistant.refresh();
  }

  #finalScene() {
    const flags = [...this.board.squares.keys()].filter((name) => this.board.cell(name) === "F");
    return {
      marks: Object.fromEntries([
        ...flags.map((name) => [name, "safe"]),
        ...this.state.layout.map((name) => [name, "laid"]),
      ]),
    };
  }

  #gesture(meaning, name) {
    const tool = meaning === "use" ? this.element.querySelector("[name=tool]:checked").value : meaning;
    if (tool === "why") this.assistant.why(name);
    else if (this.isOver) return;
    else if (!this.board.isHidden(name)) meaning !== "mark" && this.move("chord", [name]);
    else if (tool !== "chord") this.move(tool, [name]);
  }

  #undo() {
    // Autoplay would make the move again at once.
    this.assistant.turnOff("autoplay");
    return this.move("undo");
  }

  async #playOn() {
    const button = this.playOnButton;
    const run = (this.run = Symbol());
    button.ariaPressed = String(button.ariaPressed !== "true");
    while (this.run === run && button.ariaPressed === "true") {
      if (!(await this.move("turn")) || this.isOver) button.ariaPressed = "false";
      else await new Promise((resume) => setTimeout(resume, TURN_PAUSE_MS));
    }
  }

  async #log() {
    await this.settled;
    return (await post(`games/${this.key}/log`)).text;
  }

  async #save() {
    const href = URL.createObjectURL(new Blob([await this.#log()], { type: "application/jsonl" }));
    Object.assign(document.createElement("a"), { href, download: "cogsweeper-game.jsonl" }).click();
    URL.revokeObjectURL(href);
  }

  #boardText() {
    const { variants } = this.settings.rules;
    return `mines: ${this.mines}\n${variants.length ? `rules: ${variants.join(", ")}\n` : ""}${this.board.text()}`;
  }
}
