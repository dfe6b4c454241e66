// The Play section. Moves, deals and undos are made one at a time, in the order that they were asked for, and drawn.
import { Assistant } from "./assistant.js";
import { CurrentGame } from "./current_game.js";
import { Dealing } from "./dealing.js";
import { byId } from "./dom.js";
import { ask, encoded } from "./engine.js";
import { GameNotes } from "./game_notes.js";
import { GameTable } from "./game_table.js";
import { plural, say } from "./labels.js";
import { announce, download, offer, report } from "./notices.js";
import { PlayControls } from "./play_controls.js";
import { bringUp, sections } from "./sections.js";
import { watchPart } from "./store.js";
import { TaskQueue } from "./task_queue.js";

const CLOCK_STORED_EVERY_MS = 3000;

export default class Play {
  /** Whether the board on the screen has come from Python since the page was loaded or its language changed. */
  #hasLooked = false;
  /** The game on the screen, as `{ id, game }`. A click is meant for that one, whatever has been dealt since. */
  #seen = {};

  constructor(element) {
    this.element = element;
    this.notice = byId("status");
    this.queue = new TaskQueue(() => element.toggleAttribute("data-moving", this.queue.isBusy));
    const firstGame = JSON.parse(byId("first-game").textContent);
    this.game = new CurrentGame(firstGame, () => this.#clock);
    this.work = this.game.work;
    this.table = new GameTable(element, firstGame);
    this.dealing = new Dealing(this);
    this.assistant = new Assistant(this);
    this.notes = new GameNotes(this);
    this.controls = new PlayControls(this);
    this.#listen();
    this.#draw();
  }

  get board() {
    return this.table.board;
  }

  /** While it is, a key that is held down is ignored, so that nothing runs on after the key is let go. */
  get isBehindKeys() {
    return this.queue.isBusy;
  }

  enter() {
    if (!this.#hasLooked) this.#look();
  }

  async reword() {
    this.#hasLooked = false;
    this.#showState(this.board.scene);
    this.assistant.relabel();
    if (this.element.hidden) return;
    const askAgain = this.assistant.lastQuestion();
    await this.#look();
    askAgain();
  }

  press(event) {
    this.controls.press(event);
  }

  deal(settings, signal = undefined) {
    return this.#switchGame(async () => {
      const dealt = await ask("play/deal", settings, signal);
      await this.#begin(dealt, null);
    });
  }

  /** Deal with the same settings, or start the same puzzle or log again. */
  dealAgain() {
    const { source, source_moves: move, settings = {} } = this.game.stored ?? {};
    return source ? this.start({ source, move }) : this.deal(settings);
  }

  /** Play a log, a layout or a puzzle: a `text`, a `file` or a whole `source`. `move` is how many of a log's to keep. */
  async start({ text, file, source, move = null, ruleText = "", hasOtherMines = false }) {
    await this.#switchGame(async () => {
      const content = file ? { data: await encoded(file), name: file.name } : { text };
      const given = source ?? { ...content, rules: { rule_text: ruleText } };
      const started = await ask("play/start", { source: given, moves: move });
      await this.#begin(started, given);
      if (hasOtherMines || started.has_other_mines) this.table.remark(say("app.play.other_mines"));
    });
    bringUp("play");
  }

  async follow({ board, rules }) {
    if (board) await this.start({ text: board, ruleText: rules });
  }

  /** Take up one of the earlier games. This one joins them. */
  bringBack(id) {
    return this.#switchGame(async () => {
      await this.game.changeTo(id);
      this.#showNewGame();
    });
  }

  /** Resolves to whether the move was made. One that `followsOn` is undone together with the turn before it. */
  async move(kind, squares = [], followsOn = false) {
    const seen = this.#seen;
    const action = { kind, squares, question_marks: this.dealing.wantsQuestionMarks, follows_on: followsOn };
    try {
      return await this.queue.add(() => this.#make(action, seen));
    } catch (error) {
      this.complain(error);
      return false;
    }
  }

  /** Take back a turn. At the start of the game it does nothing. */
  undo() {
    if (byId("undo").disabled && !this.queue.isBusy) return;
    // Autoplay would make the move again at once.
    this.assistant.turnOff("autoplay");
    this.controls.stopPlayingOn();
    this.move("undo");
  }

  redo() {
    this.move("redo");
  }

  async saveLog() {
    await this.queue.settled;
    const { text } = await ask("play/log", { game: this.game.stored, seconds: this.#clock.seconds });
    download("cogsweeper-game.jsonl", text);
  }

  /** Take the game to Analyse. */
  async study() {
    await this.queue.settled;
    const { text } = await ask("play/study", { game: this.game.stored });
    sections.analyse.load({ text, usesRules: false, what: "taking_the_game_from_play" });
  }

  /** Show an error. If it names a total of mines that would work, offer to deal with that. */
  complain(error) {
    report(this.notice, error);
    if (!Number.isInteger(error.total)) return;
    const { settings } = this.game.stored;
    const level = settings.level.replace(/\d+$/, error.total);
    const deal = () => this.deal({ ...settings, level }).catch((other) => this.complain(other));
    offer(this.notice, plural("app.deal.with_total", error.total), deal);
  }

  #listen() {
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#storeClock();
      else if (!this.element.hidden) this.enter();
    });
    setInterval(() => {
      if (!document.hidden) this.#storeClock();
    }, CLOCK_STORED_EVERY_MS);
    this.work.watch((changed) => {
      if ("state" in changed) this.#followOtherTab();
      else if ("seconds" in changed) this.table.dashboard.catchUp(changed.seconds);
    });
    watchPart("games", () => {
      // An import has taken the current game further than what is shown of it.
      const { stored, state } = this.game;
      if (stored && stored.moves.length !== state.moves) this.#look();
    });
  }

  get #clock() {
    const hundredths = Math.round(100 * this.table.dashboard.seconds);
    return { id: this.#seen.id, seconds: hundredths / 100 };
  }

  #storeClock() {
    if (this.table.dashboard.isRunning) this.game.storeClock();
  }

  #switchGame(task) {
    this.controls.stopPlayingOn();
    return this.queue.add(task);
  }

  /** Fetch the current game from Python, and draw it. */
  #look() {
    this.#hasLooked = true;
    const task = async () => {
      await this.game.fetchFurniture();
      this.#storeClock();
      if (this.table.hasLaid(this.game.furniture)) this.#showState(this.board.scene);
      else this.#draw();
      this.assistant.refresh();
    };
    return this.queue.add(task).catch((error) => this.complain(error));
  }

  async #make(action, seen) {
    const wasFlagged = action.squares.some((name) => this.board.cell(name) === "F");
    const made = await this.game.make(action, seen);
    if (!made) return false;
    // The assistant's marks still hold after a move, but may not after a move is taken back or made again.
    const keepsMarks = !["undo", "redo"].includes(action.kind);
    this.#showState(keepsMarks ? this.board.scene : {});
    if (!made.hasMoved) return true;
    if (action.kind === "mark") this.assistant.followFlag(action.squares[0], wasFlagged);
    else this.assistant.refresh("move");
    return true;
  }

  async #begin(reply, source) {
    const leftId = await this.game.begin(reply, source);
    this.#showNewGame();
    if (!leftId) return;
    const bringBack = () => this.bringBack(leftId).catch((error) => this.complain(error));
    announce(say("app.earlier.is_kept"), say("app.earlier.bring_back"), bringBack);
  }

  /** Draw a game that has just become the current one. The board takes the focus, unless that is in use elsewhere. */
  #showNewGame() {
    this.#hasLooked = true;
    const wasOnTable = Boolean(this.element.querySelector("#table :focus, #smiley:focus"));
    const isFocusFree = wasOnTable || this.dealing.dialog.open || document.activeElement === document.body;
    this.dealing.dialog.close();
    this.#draw();
    this.assistant.suit(Boolean(this.game.stored.source));
    this.assistant.refresh();
    if (isFocusFree && !this.element.hidden) this.board.cursor.focus({ preventScroll: true });
  }

  #followOtherTab() {
    this.controls.stopPlayingOn();
    this.#draw();
    if (document.hidden || this.element.hidden) this.#hasLooked = false;
    else this.assistant.refresh("another tab");
  }

  #draw() {
    this.table.lay(this.game.furniture);
    this.assistant.proof.load(this.board);
    this.#showState({});
  }

  #showState(scene) {
    // The stored time lags, and may be another tab's. A clock that is running is never set back.
    const isRunningOn = this.#seen.id === this.game.id && this.table.dashboard.isRunning;
    const goesOn = isRunningOn && this.game.state.started && !this.game.isOver;
    const seconds = Math.max(this.work.value.seconds, goesOn ? this.#clock.seconds : 0);
    this.#seen = { id: this.game.id, game: this.game.stored };
    this.table.show(this.game.state, seconds, scene);
    this.notes.show();
  }
}
