// The game that is being played, as it is stored: dealing it, moving in it, and changing to another. It draws nothing.
import { ask } from "./engine.js";
import { afterMove, isBegun, moving, newId, newRecord, startsWith, switchingTo } from "./games.js";
import { say } from "./labels.js";
import { allWork, transact } from "./store.js";
import { keep } from "./work.js";

function recordOf(id) {
  return allWork().games?.[id];
}

function send(game, action, seconds) {
  if (action.kind === "redo") return ask("play/redo", { game, seconds });
  return ask("play/move", { game, action, seconds });
}

export class CurrentGame {
  /**
   * `firstState` is shown until a game has been dealt. `readClock` gives `{ id, seconds }` for the game that this tab
   * shows, which another tab may have left since.
   */
  constructor(firstState, readClock) {
    // `furniture` and `state` are what was last shown, so that a reload has a board before anything can answer.
    this.work = keep("play", { current: null, seconds: 0, furniture: firstState, state: firstState });
    this.readClock = readClock;
  }

  get id() {
    return this.work.value.current;
  }

  /** The game as a request takes it, or null before the first deal. */
  get stored() {
    return recordOf(this.id)?.game ?? null;
  }

  get state() {
    return this.work.value.state;
  }

  get furniture() {
    return this.work.value.furniture;
  }

  get isOver() {
    return this.state.result !== "unfinished";
  }

  storeClock() {
    const { id, seconds } = this.readClock();
    const isRunning = ({ current, state }) => current === id && state.started && state.result === "unfinished";
    this.work.set((play) => (isRunning(play) && seconds > play.seconds ? { seconds } : null));
  }

  /** Make a game that Python has just dealt or started the current one. Resolves to the id of any left half played. */
  async begin({ game, state }, source) {
    const leftId = this.id;
    const id = newId();
    const record = newRecord(id, { ...game, source }, state);
    const clock = this.readClock();
    await transact((work) => switchingTo(work, id, record, state, clock));
    const left = recordOf(leftId);
    const isHalfPlayed = left && isBegun(left) && left.result === "unfinished";
    return isHalfPlayed ? leftId : null;
  }

  /** Make one of the earlier games the current one. If another tab moves in it meanwhile, it is fetched again. */
  async changeTo(id) {
    let isDone = false;
    while (!isDone) {
      const record = recordOf(id);
      if (!record) throw new Error(say("app.earlier.is_deleted"));
      const { state } = await send(record.game, { kind: "look" }, record.seconds);
      const clock = this.readClock();
      const edit = (work) => (work.games[id] === record ? switchingTo(work, id, record, state, clock) : null);
      isDone = await transact(edit);
    }
  }

  /** Fetch the game's drawing and words, since the stored ones may be of an earlier release or another language. */
  async fetchFurniture() {
    await this.#dealIfNone();
    const { id, stored } = this;
    const { state } = await send(stored, { kind: "look" }, this.readClock().seconds);
    const isSame = (work) => work.play.current === id && work.games[id].game === stored;
    await transact((work) => (isSame(work) ? { play: { state, furniture: state } } : null));
  }

  /**
   * Make an action in the game that was `seen`, as `{ id, game }`, when it was asked for. If another tab moves first,
   * it is made again after that move. Resolves to null if it was not made, and otherwise to `{ hasMoved }`.
   */
  async make(action, seen) {
    await this.#dealIfNone();
    const id = seen.id ?? this.id;
    while (id === this.id && this.#isPossible(action, seen)) {
      const before = recordOf(id);
      const stateBefore = this.state;
      const { game, state } = await send(before.game, action, this.readClock().seconds);
      const seconds = this.#secondsAfter(id, stateBefore, state);
      const after = afterMove(before, { ...game, source: before.game.source }, state, seconds);
      const isStored = await transact((work) => moving(work, id, before, after, state));
      if (isStored && id === this.id) return { hasMoved: state.moves !== stateBefore.moves };
    }
    return null;
  }

  /** The time on the clock after a move. A clock that was running has gone on while the move was being answered. */
  #secondsAfter(id, stateBefore, state) {
    if (!state.started) return this.stored?.source ? state.seconds : 0;
    const clock = this.readClock();
    const isRunning = stateBefore.started && state.result === "unfinished" && clock.id === id;
    return isRunning ? clock.seconds : state.seconds;
  }

  #isPossible({ kind }, seen) {
    if (kind === "undo") return this.stored.turns.length > 0 && !this.isOver;
    if (kind === "redo") return this.stored.undone?.length > 0;
    // Autoplay's squares are safe only while the moves that proved them stand.
    if (kind === "sweep") return startsWith(this.stored.moves, seen.game?.moves ?? []);
    return true;
  }

  async #dealIfNone() {
    if (this.stored) return;
    const { game, state } = await ask("play/deal", {});
    const id = newId();
    const record = newRecord(id, { ...game, source: null }, state);
    const hasGame = (work) => Boolean(work.games?.[work.play?.current]);
    await transact((work) => (hasGame(work) ? null : switchingTo(work, id, record, state, {})));
  }
}
