// The Play section: one game, whose moves are made in the order that they were asked for, and the games before it.
import { Assistant } from "./assistant.js";
import { Board } from "./board.js";
import { Dashboard } from "./dashboard.js";
import { Dealing } from "./dealing.js";
import { ask, encoded } from "./engine.js";
import { limits } from "./limits.js";
import { announce, download, notify, offer, report } from "./notices.js";
import { watchGestures } from "./pointer.js";
import { bringUp, sections } from "./sections.js";
import { isShortcut } from "./view.js";
import { keep } from "./work.js";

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

const byId = (id) => document.getElementById(id);

export default class Play {
  settled = Promise.resolve();
  #leaving = new AbortController();

  constructor(element) {
    this.element = element;
    this.notice = byId("status");
    this.playOnButton = byId("play-on");
    // `furniture` and `state` are what was last shown, so that a reload has a board before anything can answer.
    const first = JSON.parse(byId("first-game").textContent);
    const kept = { game: null, source: null, seconds: 0, furniture: first, state: first, earlier: [] };
    this.work = keep("play", kept);
    this.dashboard = new Dashboard();
    this.dealing = new Dealing(this);
    this.assistant = new Assistant(this);
    watchGestures(byId("table"), (meaning, name) => this.#gesture(meaning, name));
    const buttons = {
      "new-game": () => this.dealing.open(),
      smiley: () => this.#again(),
      undo: () => this.undo(),
      turn: () => this.move("turn"),
      "play-on": () => this.#playOn(),
      save: async () => download("cogsweeper-game.jsonl", await this.#log()),
      study: () => this.#study(),
    };
    for (const [id, action] of Object.entries(buttons))
      byId(id).addEventListener("click", () => action()?.catch((error) => this.complain(error)));
    document.addEventListener("stopped", () => (this.playOnButton.ariaPressed = "false"));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.work.set({ seconds: this.dashboard.seconds });
      else if (!element.hidden) this.enter();
    });
    this.work.watch((changed) => this.#followOtherTab(changed));
    this.#draw();
  }

  get saved() {
    const { game, source } = this.work.value;
    return game && { ...game, source };
  }

  get state() {
    return this.work.value.state;
  }

  get isOver() {
    return this.state.result !== "unfinished";
  }

  get hasSlowOdds() {
    return this.work.value.furniture.has_slow_odds;
  }

  enter() {
    this.looked ??= this.move("look");
  }

  async deal(settings, signal = undefined) {
    this.#sitDown(await ask("play/deal", settings, signal), null);
  }

  /** Play a log, a layout or a puzzle: a `text`, a `file` or a whole `source`. `move` is how many of a log's to keep. */
  async start({ text, file, source, move = null, ruleText = "" }) {
    source ??= {
      ...(file ? { data: await encoded(file), name: file.name } : { text }),
      rules: { rule_text: ruleText },
    };
    this.#sitDown(await ask("play/start", { source, moves: move }), source);
    bringUp("play");
  }

  async follow({ board, rules }) {
    if (board) await this.start({ text: board, ruleText: rules });
  }

  /** Take up one of the earlier games. This one joins them. */
  async bringBack(earlier) {
    const { game, seconds } = earlier;
    const reply = await ask("play/move", { game, seconds, action: { kind: "look" } });
    this.#sitDown(reply, game.source, earlier);
  }

  /** Resolves to whether the move was made. */
  move(kind, squares = [], followsOn = false) {
    const { signal } = this.#leaving;
    this.settled = this.settled.then(async () => {
      this.element.toggleAttribute("data-moving", true);
      try {
        const action = { kind, squares, question_marks: this.dealing.wantsQuestionMarks, follows_on: followsOn };
        const game = this.saved ?? (await ask("play/deal", {}, signal)).game;
        const seconds = Math.round(100 * this.dashboard.seconds) / 100;
        const reply = await ask("play/move", { game, action, seconds }, signal);
        signal.throwIfAborted();
        this.#takeUp(reply, kind);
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

  /** Take back a turn or, where none has been made, the deal. */
  async undo() {
    // Autoplay would make the move again at once.
    this.assistant.turnOff("autoplay");
    this.playOnButton.ariaPressed = "false";
    await this.settled;
    const before = this.work.value.earlier.at(-1);
    if (this.state.moves) await this.move("undo");
    else if (before) await this.bringBack(before).catch((error) => this.complain(error));
  }

  complain(error) {
    report(this.notice, error);
    if (!Number.isInteger(error.total)) return;
    const { settings } = this.saved;
    const level = settings.level.replace(/\d+$/, error.total);
    const deal = () => this.deal({ ...settings, level }).catch((other) => this.complain(other));
    offer(this.notice, `Deal ${error.total} mines`, deal);
  }

  press(event) {
    if (!isShortcut(event)) return;
    const { proof } = this.assistant;
    const key = event.key.toLowerCase();
    if (Object.hasOwn(BUTTON_KEYS, key)) this.element.querySelector(BUTTON_KEYS[key]).click();
    else if (key === "." || key === ",") proof.advance(key === "." ? 1 : -1);
    else if (key === "escape") proof.read(null);
    else if (key === "g") this.board.focus(this.board.scene.best);
    else if (key.startsWith("arrow")) this.board.focus();
    else if (key === "f" || key === "w") this.#gesture(key === "f" ? "mark" : "why", this.board.cursor.dataset.square);
    else return;
    event.preventDefault();
  }

  #again() {
    const { game, source } = this.work.value;
    return source ? this.start({ source, move: game.source_moves }) : this.deal(game?.settings ?? {});
  }

  // A game that has been begun is put by, and never thrown away for a new one.
  #sitDown({ game, state }, source, broughtBack = null) {
    const { earlier, furniture, state: old } = this.work.value;
    const summary = { about: furniture.about, result: old.result, squaresLeft: old.squares_left };
    const putBy = old.moves ? { game: this.saved, seconds: this.dashboard.seconds, ...summary } : null;
    const kept = [...earlier, putBy].filter((each) => each && each !== broughtBack);
    // Finished games are the first to make room.
    if (kept.length > limits.earlierGames)
      kept.splice(
        Math.max(
          kept.slice(0, -1).findIndex((each) => each.result !== "unfinished"),
          0,
        ),
        1,
      );
    this.#leave();
    this.work.set({ game, source, state, furniture: state, seconds: state.seconds, earlier: kept });
    this.looked = true;
    const hadFocus =
      this.dealing.dialog.open ||
      this.element.querySelector("#table :focus, #smiley:focus") ||
      document.activeElement === document.body;
    this.dealing.dialog.close();
    this.#draw();
    this.assistant.suit(Boolean(source));
    this.assistant.refresh();
    if (hadFocus && !this.element.hidden) this.board.cursor.focus({ preventScroll: true });
    if (putBy?.result === "unfinished" && !broughtBack)
      announce("The game before is kept, under New game.", "Bring it back", () =>
        this.bringBack(putBy).catch((error) => this.complain(error)),
      );
  }

  #leave() {
    this.#leaving.abort();
    this.#leaving = new AbortController();
    this.settled = Promise.resolve();
    this.playOnButton.ariaPressed = "false";
  }

  #takeUp({ game, state }, kind) {
    const isUnchanged = kind !== "look" && state.moves === this.state.moves;
    const isRunning = this.state.started && state.started && state.result === "unfinished";
    const seconds = isRunning ? this.dashboard.seconds : state.started ? state.seconds : 0;
    this.work.set({ game, state, seconds });
    // The stored drawing may be that of an earlier release.
    if (kind === "look" && state.board !== this.work.value.furniture.board) {
      this.work.set({ furniture: state });
      this.#draw();
    } else this.#showState(kind === "undo" ? {} : this.board.scene);
    if (kind !== "mark" && !isUnchanged) this.assistant.refresh(kind === "look" ? "switch" : "move");
  }

  #followOtherTab(changed) {
    if (!changed.state) return;
    this.#leave();
    this.#draw();
    if (document.hidden || this.element.hidden) this.looked = null;
    else this.assistant.refresh("another tab");
  }

  #draw() {
    const { board, about, rules } = this.work.value.furniture;
    byId("table").innerHTML = board;
    byId("about").textContent = byId("about").title = about;
    notify(byId("rules"), rules, "plain");
    this.board = new Board(this.element);
    this.assistant.proof.load(this.board);
    this.#showState({});
  }

  #showState(scene) {
    const { state, furniture, seconds, earlier } = this.work.value;
    this.board.write(Object.entries(furniture.places).map(([name, place]) => [name, state.cells[place]]));
    this.board.show(this.isOver ? this.#finalScene() : scene);
    this.dashboard.show(state, seconds, earlier.length > 0);
    const ending = { won: `Cleared in ${state.seconds.toFixed(1)} s.`, lost: "That was a mine." };
    const tone = { won: "good", lost: "bad" }[state.result] ?? "luck";
    notify(this.notice, [ending[state.result], state.said].filter(Boolean).join(" "), tone);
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
    return (await ask("play/log", { game: this.saved })).text;
  }

  async #study() {
    await this.settled;
    const { text } = await ask("play/study", { game: this.saved });
    sections.analyse.load({ text, usesRules: false, what: "taking the game from Play" });
  }
}
