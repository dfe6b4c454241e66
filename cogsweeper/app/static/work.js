// The user's work. Each section keeps one part of it, which is stored as it changes and is the same in every tab.
import { limits } from "./limits.js";
import { announce } from "./notices.js";

const STORE = "work";
const HISTORY = "(history)";
const SAME_STEP_MS = 1500;
const channel = new BroadcastChannel("cogsweeper");
const parts = new Map();
const stored = new Map();
let database = null;

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function warnUnkept() {
  announce("This browser would not store your work, so a reload will lose it. Save what you want to keep.");
}

/** Called once, before any section starts. A record's key is its part's name and its own. */
export async function loadWork() {
  try {
    const opening = indexedDB.open("cogsweeper", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await outcome(opening);
    const store = database.transaction(STORE).objectStore(STORE);
    const [keys, values] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
    for (const [index, [part, key]] of keys.entries()) stored.set(part, { ...stored.get(part), [key]: values[index] });
  } catch {
    warnUnkept();
  }
  channel.onmessage = ({ data }) => parts.get(data.part)?.adopt(data.records);
}

function write(part, records) {
  channel.postMessage({ part, records });
  if (!database) return;
  const transaction = database.transaction(STORE, "readwrite");
  transaction.onabort = warnUnkept;
  for (const [key, value] of Object.entries(records)) transaction.objectStore(STORE).put(value, [part, key]);
  transaction.commit();
}

class Work {
  #name;
  #history = { undo: [], redo: [] };
  #watchers = [];
  #lastChange = {};

  constructor(name, defaults) {
    this.#name = name;
    this.value = defaults;
    this.#take(stored.get(name) ?? {});
  }

  /** What `undo` or `redo` would take back or do again, in words. */
  next(way) {
    return this.#history[way].at(-1)?.what;
  }

  /** A change that cannot be undone, such as a setting. Values are replaced, never altered in place. */
  set(patch) {
    this.#take(patch);
    write(this.#name, patch);
  }

  /** One step of undo. Changes that `runOn`, as typing does, make one step until they pause. */
  change(what, patch, runOn = false) {
    const isSameStep = runOn && this.#lastChange.what === what && Date.now() - this.#lastChange.at < SAME_STEP_MS;
    this.#lastChange = { what, at: Date.now() };
    if (isSameStep) return this.set(patch);
    const undo = [...this.#history.undo, this.#stepBack(what, patch)].slice(-limits.undoSteps);
    this.set({ ...patch, [HISTORY]: { undo, redo: [] } });
  }

  undo() {
    this.#travel("undo", "redo");
  }

  redo() {
    this.#travel("redo", "undo");
  }

  /** `watcher` runs when the work changes by other means than `set` and `change`: undo, redo or another tab. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  adopt(records) {
    this.#take(records);
    this.#lastChange = {};
    for (const watcher of this.#watchers) watcher(records);
  }

  #take({ [HISTORY]: history, ...patch }) {
    this.value = { ...this.value, ...patch };
    this.#history = history ?? this.#history;
  }

  #stepBack(what, patch) {
    return { what, patch: Object.fromEntries(Object.keys(patch).map((key) => [key, this.value[key]])) };
  }

  #travel(way, back) {
    const { [way]: ahead, [back]: behind } = this.#history;
    if (!ahead.length) return;
    const { what, patch } = ahead.at(-1);
    const history = { [way]: ahead.slice(0, -1), [back]: [...behind, this.#stepBack(what, patch)] };
    const records = { ...patch, [HISTORY]: history };
    write(this.#name, records);
    this.adopt(records);
  }
}

/** The part of the work that has this name. */
export function keep(name, defaults) {
  if (!parts.has(name)) parts.set(name, new Work(name, defaults));
  return parts.get(name);
}

/** Keep a form's named fields under `key`. Call it after adding any listener that changes one field to suit another. */
export function bindForm(form, work, key) {
  const fields = () => [...form.elements].filter((field) => field.name && field.matches("input, select, textarea"));
  const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
  const keyOf = (field) =>
    field.hasAttribute("value") && isTicked(field) ? `${field.name}=${field.value}` : field.name;
  const property = (field) => (isTicked(field) ? "checked" : "value");
  const save = () =>
    work.set({ [key]: Object.fromEntries(fields().map((field) => [keyOf(field), field[property(field)]])) });
  const restore = () => {
    for (const field of fields().filter((each) => each.type !== "file"))
      field[property(field)] = work.value[key]?.[keyOf(field)] ?? field[property(field)];
  };
  form.addEventListener("input", save);
  work.watch((records) => key in records && restore());
  restore();
  return save;
}
