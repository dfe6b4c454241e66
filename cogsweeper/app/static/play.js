// The Play section. Moves, deals and undos are made one at a time, in the order that they were asked for.
import { Assistant } from "./assistant.js";
import { Dealing } from "./dealing.js";
import { ask, encoded } from "./engine.js";
import { GameTable } from "./game_table.js";
import { afterMove, isBegun, moving, newId, newRecord, startsWith, switchingTo } from "./games.js";
import { announce, download, offer, report } from "./notices.js";
import { watchGestures } from "./pointer.js";
import { bringUp, sections } from "./sections.js";
import { allWork, transact, watchPart } from "./store.js";
import { isShortcut } from "./view.js";
import { keep } from "./work.js";

const TURN_PAUSE_MS = 140;
const CLOCK_STORED_EVERY_MS = 3000;
const BUTTON_KEYS = {
  h: "#hint",
  a: "#turn",
  p: "#play-on",
  s: "#save",
  n: "#new-game",
  r: "#smiley",
  o: "[name=odds]",
};
// These do not go through their buttons, which stay disabled until the move before has been answered.
const HISTORY_KEYS = { u: "undo", y: "redo" };

const byId = (id) => document.getElementById(id);
const recordOf = (id) => allWork().games?.[id];

export default class Play {
  /** Resolves once all that has been asked for is done. */
  settled = Promise.resolve();
  #waiting = 0;
  #hasLooked = false;
  /** The game on the screen, as `{ id, game }`. A click is meant for that one, whatever has been dealt since. */
  #seen = {};

  constructor(element) {
    this.element = element;
    this.notice = byId("status");
    this.playOnButton = byId("play-on");
    // `furniture` and `state` are what was last shown, so that a reload has a board before anything can answer.
    const first = JSON.parse(byId("first-game").textContent);
    this.work = keep("play", { current: null, seconds: 0, furniture: first, state: first });
    this.table = new GameTable(element);
    this.dealing = new Dealing(this);
    this.assistant = new Assistant(this);
    this.#listen();
    this.#draw();
  }

  get board() {
    return this.table.board;
  }

  /** The current game as a request takes it, or null before the first deal. */
  get saved() {
    return recordOf(this.work.value.current)?.game ?? null;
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

  /** While it is, a key that is held down is ignored, so that nothing runs on after the key is let go. */
  get isBehindKeys() {
    return this.#waiting > 0;
  }

  enter() {
    if (!this.#hasLooked) this.#look();
  }

  deal(settings, signal = undefined) {
    return this.#switchGame(async () => this.#begin(await ask("play/deal", settings, signal), null));
  }

  /** Play a log, a layout or a puzzle: a `text`, a `file` or a whole `source`. `move` is how many of a log's to keep. */
  async start({ text, file, source, move = null, ruleText = "" }) {
    await this.#switchGame(async () => {
      const content = file ? { data: await encoded(file), name: file.name } : { text };
      const given = source ?? { ...content, rules: { rule_text: ruleText } };
      await this.#begin(await ask("play/start", { source: given, moves: move }), given);
    });
    bringUp("play");
  }

  async follow({ board, rules }) {
    if (board) await this.start({ text: board, ruleText: rules });
  }

  /** Take up one of the earlier games. This one joins them. */
  bringBack(id) {
    return this.#switchGame(async () => {
      let isDone = false;
      while (!isDone) {
        const kept = recordOf(id);
        if (!kept) throw new Error("That game has been deleted.");
        const { state } = await this.#send(kept.game, { kind: "look" }, kept.seconds);
        const clock = this.#clock;
        isDone = await transact((work) => (work.games[id] === kept ? switchingTo(work, id, kept, state, clock) : null));
      }
      this.#sitDown();
    });
  }

  /** Resolves to whether the move was made. */
  move(kind, squares = [], followsOn = false) {
    const seen = this.#seen;
    const action = { kind, squares, question_marks: this.dealing.wantsQuestionMarks, follows_on: followsOn };
    return this.#inTurn(() => this.#make(action, seen)).catch((error) => {
      this.complain(error);
      return false;
    });
  }

  /** Take back a turn. At the start of the game it does nothing. */
  undo() {
    if (byId("undo").disabled && !this.#waiting) return;
    // Autoplay would make the move again at once.
    this.assistant.turnOff("autoplay");
    this.#stopPlayingOn();
    this.move("undo");
  }

  redo() {
    this.move("redo");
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
    const isTooSoon = event.repeat && this.isBehindKeys;
    if (Object.hasOwn(BUTTON_KEYS, key)) {
      if (!isTooSoon) this.element.querySelector(BUTTON_KEYS[key]).click();
    } else if (Object.hasOwn(HISTORY_KEYS, key)) {
      if (!isTooSoon) this[HISTORY_KEYS[key]]();
    } else if (key === "." || key === ",") proof.advance(key === "." ? 1 : -1);
    else if (key === "escape") proof.read(null);
    else if (key === "g") this.board.focus(this.board.scene.best);
    else if (key.startsWith("arrow")) this.board.focus();
    else if (key === "f" || key === "w") this.#gesture(key === "f" ? "mark" : "why", this.board.cursor.dataset.square);
    else return;
    event.preventDefault();
  }

  #listen() {
    watchGestures(byId("table"), (meaning, name) => this.#gesture(meaning, name));
    const buttons = {
      "new-game": () => this.dealing.open(),
      smiley: () => this.#dealAgain(),
      undo: () => this.undo(),
      redo: () => this.redo(),
      turn: () => this.move("turn"),
      "play-on": () => this.#playOn(),
      save: () => this.#saveLog(),
      study: () => this.#study(),
    };
    for (const [id, action] of Object.entries(buttons))
      byId(id).addEventListener("click", () => action()?.catch((error) => this.complain(error)));
    document.addEventListener("stopped", () => this.#stopPlayingOn());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#storeClock();
      else if (!this.element.hidden) this.enter();
    });
    setInterval(() => document.hidden || this.#storeClock(), CLOCK_STORED_EVERY_MS);
    this.work.watch((changed) => "state" in changed && this.#followOtherTab());
    watchPart("games", () => {
      // An import has taken the current game further than what is shown of it.
      if (this.saved && this.saved.moves.length !== this.state.moves) this.#look();
    });
  }

  /** Run a task once those before it are done. */
  #inTurn(task) {
    this.#waiting += 1;
    this.element.toggleAttribute("data-moving", true);
    const result = this.settled.then(task).finally(() => {
      this.#waiting -= 1;
      this.element.toggleAttribute("data-moving", this.#waiting > 0);
    });
    // The failure is the caller's to report, and the next task goes ahead.
    this.settled = result.catch(() => {});
    return result;
  }

  #switchGame(task) {
    this.#stopPlayingOn();
    return this.#inTurn(task);
  }

  get #clock() {
    return { id: this.#seen.id, seconds: Math.round(100 * this.table.dashboard.seconds) / 100 };
  }

  #storeClock() {
    if (!this.table.dashboard.isRunning) return;
    const { id, seconds } = this.#clock;
    this.work.set(({ current, state }) => (current === id && state.result === "unfinished" ? { seconds } : null));
  }

  #send(game, action, seconds) {
    if (action.kind === "redo") return ask("play/redo", { game, seconds });
    return ask("play/move", { game, action, seconds });
  }

  /** Fetch the current game's drawing, since the stored one may be that of an earlier release. */
  #look() {
    this.#hasLooked = true;
    const task = async () => {
      await this.#dealIfNone();
      const { current } = this.work.value;
      const game = this.saved;
      const { state } = await this.#send(game, { kind: "look" }, this.#clock.seconds);
      const isSame = (work) => work.play.current === current && work.games[current].game === game;
      await transact((work) => (isSame(work) ? { play: { state, furniture: state } } : null));
      if (this.work.value.furniture.board === this.table.furniture.board) this.#showState(this.board.scene);
      else this.#draw();
      this.assistant.refresh();
    };
    this.#inTurn(task).catch((error) => this.complain(error));
  }

  async #dealIfNone() {
    if (this.saved) return;
    const { game, state } = await ask("play/deal", {});
    const id = newId();
    const kept = newRecord(id, { ...game, source: null }, state);
    await transact((work) => (work.games?.[work.play?.current] ? null : switchingTo(work, id, kept, state, {})));
  }

  /** If another tab moves in the same game first, the action is made again after that move. */
  async #make(action, seen) {
    await this.#dealIfNone();
    const id = seen.id ?? this.work.value.current;
    while (id === this.work.value.current && this.#isPossible(action, seen)) {
      const before = recordOf(id);
      const stateBefore = this.state;
      const { game, state } = await this.#send(before.game, action, this.#clock.seconds);
      const isRunning = stateBefore.started && state.result === "unfinished" && this.#clock.id === id;
      const elapsed = isRunning ? this.#clock.seconds : state.seconds;
      const after = afterMove(before, { ...game, source: before.game.source }, state, state.started ? elapsed : 0);
      if (!(await transact((work) => moving(work, id, before, after, state)))) continue;
      if (id !== this.work.value.current) return false;

      this.#showState(["undo", "redo"].includes(action.kind) ? {} : this.board.scene);
      if (action.kind !== "mark" && state.moves !== stateBefore.moves) this.assistant.refresh("move");
      return true;
    }
    return false;
  }

  #isPossible({ kind }, seen) {
    if (kind === "undo") return this.saved.turns.length > 0 && !this.isOver;
    if (kind === "redo") return this.saved.undone?.length > 0;
    // Autoplay's squares are safe only while the moves that proved them stand.
    if (kind === "sweep") return startsWith(this.saved.moves, seen.game?.moves ?? []);
    return true;
  }

  #dealAgain() {
    const { source, source_moves: move, settings = {} } = this.saved ?? {};
    return source ? this.start({ source, move }) : this.deal(settings);
  }

  /** Make a new game the current one. The one before is kept, if it was begun. */
  async #begin({ game, state }, source) {
    const leftId = this.work.value.current;
    const id = newId();
    const kept = newRecord(id, { ...game, source }, state);
    const clock = this.#clock;
    await transact((work) => switchingTo(work, id, kept, state, clock));
    this.#sitDown();
    const left = recordOf(leftId);
    if (left && isBegun(left) && left.result === "unfinished") {
      const bringBack = () => this.bringBack(leftId).catch((error) => this.complain(error));
      announce("The game before is kept, under New game.", "Bring it back", bringBack);
    }
  }

  #sitDown() {
    this.#hasLooked = true;
    const hadFocus =
      this.dealing.dialog.open ||
      this.element.querySelector("#table :focus, #smiley:focus") ||
      document.activeElement === document.body;
    this.dealing.dialog.close();
    this.#draw();
    this.assistant.suit(Boolean(this.saved.source));
    this.assistant.refresh();
    if (hadFocus && !this.element.hidden) this.board.cursor.focus({ preventScroll: true });
  }

  #followOtherTab() {
    this.#stopPlayingOn();
    this.#draw();
    if (document.hidden || this.element.hidden) this.#hasLooked = false;
    else this.assistant.refresh("another tab");
  }

  #draw() {
    this.table.lay(this.work.value.furniture);
    this.assistant.proof.load(this.board);
    this.#showState({});
  }

  #showState(scene) {
    const { current, state, seconds } = this.work.value;
    this.#seen = { id: current, game: this.saved };
    this.table.show(state, seconds, scene);
  }

  #gesture(meaning, name) {
    const tool = meaning === "use" ? this.element.querySelector("[name=tool]:checked").value : meaning;
    if (tool === "why") return this.assistant.why(name);
    if (this.isOver) return;
    if (this.board.isHidden(name)) {
      if (tool !== "chord") this.move(tool, [name]);
    } else if (meaning !== "mark") this.move("chord", [name]);
  }

  #stopPlayingOn() {
    this.playOnButton.ariaPressed = "false";
  }

  async #playOn() {
    const button = this.playOnButton;
    const run = Symbol();
    this.run = run;
    button.ariaPressed = String(button.ariaPressed !== "true");
    while (this.run === run && button.ariaPressed === "true") {
      const hasMoved = await this.move("turn");
      if (!hasMoved || this.isOver) this.#stopPlayingOn();
      else await new Promise((resume) => setTimeout(resume, TURN_PAUSE_MS));
    }
  }

  async #saveLog() {
    await this.settled;
    const { text } = await ask("play/log", { game: this.saved });
    download("cogsweeper-game.jsonl", text);
  }

  async #study() {
    await this.settled;
    const { text } = await ask("play/study", { game: this.saved });
    sections.analyse.load({ text, usesRules: false, what: "taking the game from Play" });
  }
}
