// One part of the user's work, as a section sees it: its values with their defaults, and its history for Undo.
import { limits } from "./limits.js";
import { allWork, transact, watchPart } from "./store.js";

const HISTORY = "(history)";
const NO_HISTORY = { undo: [], redo: [] };
const SAME_STEP_MS = 1500;
const parts = new Map();

/**
 * Wherever a method takes a `patch`, that is either the new values, or a function from the present values to the new
 * ones, or to null for no change. A new value that depends on the old one must be given by a function, since another
 * tab may get in first. The methods resolve as `transact` does.
 */
class Work {
  #name;
  #defaults;
  #lastChange = {};

  constructor(name, defaults) {
    this.#name = name;
    this.#defaults = defaults;
    this.watch(() => {
      this.#lastChange = {};
    });
  }

  get value() {
    return this.valueIn(allWork());
  }

  /** This part's values in the work that an edit is given. */
  valueIn(work) {
    return { ...this.#defaults, ...work[this.#name] };
  }

  /** The steps that `undo` or `redo` can take, as `{ what, patch }`, with the next one last. */
  steps(way, work = allWork()) {
    return (work[this.#name]?.[HISTORY] ?? NO_HISTORY)[way];
  }

  /** The name of the step that `undo` or `redo` would take back or do again. */
  next(way) {
    return this.steps(way).at(-1)?.what;
  }

  /** A change that cannot be undone, such as a setting. */
  set(patch) {
    return this.#transact(patch, (_, values) => values);
  }

  /** One step of undo. Changes that `runOn`, as typing does, make one step until they pause. */
  change(what, patch, runOn = false) {
    const isRecent = this.#lastChange.what === what && Date.now() - this.#lastChange.at < SAME_STEP_MS;
    this.#lastChange = { what, at: Date.now() };
    return this.#transact(patch, (work, values) => {
      const isSameStep = runOn && isRecent && this.steps("undo", work).at(-1)?.what === what;
      return isSameStep ? values : this.asStep(work, what, values);
    });
  }

  /** The records that set these values as one step of undo. */
  asStep(work, what, values) {
    const steps = [...this.steps("undo", work), this.#stepBack(work, what, values)];
    const undo = steps.slice(-limits.undoSteps);
    return { ...values, [HISTORY]: { undo, redo: [] } };
  }

  undo() {
    return this.#travel("undo", "redo");
  }

  redo() {
    return this.#travel("redo", "undo");
  }

  /** `watcher` runs when the work changes by other means than `set` and `change`: undo, an import or another tab. */
  watch(watcher) {
    watchPart(this.#name, watcher);
  }

  #transact(patch, recordsFor) {
    return transact((work) => {
      const values = typeof patch === "function" ? patch(this.valueIn(work)) : patch;
      return values && { [this.#name]: recordsFor(work, values) };
    });
  }

  /** The step that would put back what these values replace. */
  #stepBack(work, what, values) {
    const before = this.valueIn(work);
    return { what, patch: Object.fromEntries(Object.keys(values).map((key) => [key, before[key]])) };
  }

  /** Take the next step in the list `way`, and add its reverse to the list `back`. */
  #travel(way, back) {
    const edit = (work) => {
      const ahead = this.steps(way, work);
      if (!ahead.length) return null;
      const { what, patch } = ahead.at(-1);
      const behind = [...this.steps(back, work), this.#stepBack(work, what, patch)];
      return { [this.#name]: { ...patch, [HISTORY]: { [way]: ahead.slice(0, -1), [back]: behind } } };
    };
    return transact(edit, { tellsWatchers: true });
  }
}

/** The part of the work that has this name. Its section gives the defaults, as it starts. */
export function keep(name, defaults = {}) {
  if (!parts.has(name)) parts.set(name, new Work(name, defaults));
  return parts.get(name);
}
