// All of the user's work, as `{ part: { key: value } }`, kept the same in the database and in every tab.
//
// A change is an edit: a function from the work to a patch of the same shape. The patch shows in this tab at once, and
// is then stored in a transaction, of which the browser runs one at a time across all tabs. If that finds that another
// tab has changed something, the edit is run again on the newer work. So no tab writes over what it has not seen.
import { RECORDS, STAMPS, completion, openDatabase, outcome, writeRecords } from "./database.js";
import { say } from "./labels.js";
import { announce, warnLastingly } from "./notices.js";
import { fromStore, prepareFiles, toStore } from "./stored_files.js";

/** The key of the clause that says why work is not stored, by the name of the browser's error. */
const CAUSES = {
  QuotaExceededError: "app.work.unstored.full",
  VersionError: "app.work.unstored.newer",
};

const otherTabs = new BroadcastChannel("cogsweeper-work");
const watchers = new EventTarget();
let database = null;
/** What the database held when it was last read or written, and its stamps then. */
let stored = {};
let stamps = {};
/** The changes that are not stored yet, oldest first, each as `{ edit, patch }`. */
let pending = [];
/** The stored work with the pending changes made. */
let shown = {};
let lastExchange = Promise.resolve();

/** Called once, before any section starts. */
export function loadWork() {
  otherTabs.onmessage = synchronise;
  // A tab that the browser had frozen has missed its messages.
  document.addEventListener("visibilitychange", synchronise);
  return synchronise();
}

/** Values are replaced, never altered in place, so one that is `===` to an earlier one has not changed. */
export function allWork() {
  return shown;
}

/**
 * Make a change, whole or not at all. `edit` may be run more than once, so it must have no effects. It returns null to
 * decline, and in its patch `undefined` deletes a record. Resolves, once storing has been tried, to whether the change
 * was made. A change that could not be stored stays in this tab, and is tried again with the next one.
 */
export function transact(edit, { tellsWatchers = false } = {}) {
  const change = { edit, patch: edit(shown) };
  if (!change.patch) return Promise.resolve(false);
  pending.push(change);
  shown = patched(shown, change.patch);
  if (tellsWatchers) tellWatchers(change.patch);
  return synchronise().then(() => change.patch !== null);
}

/** `watcher` is given the part's changed records when another tab changes them, or a change `tellsWatchers`. */
export function watchPart(part, watcher) {
  watchers.addEventListener(part, ({ detail }) => watcher(detail));
}

/** Resolves once this tab has all that is stored, and has tried to store all that it has. */
export function synchronise() {
  document.body.toggleAttribute("data-storing", true);
  const mine = lastExchange.then(exchange).then(() => warnLastingly(""), warnUnstored);
  lastExchange = mine;
  return mine.then(() => document.body.toggleAttribute("data-storing", lastExchange !== mine));
}

function tellWatchers(patch) {
  for (const [part, detail] of Object.entries(patch)) watchers.dispatchEvent(new CustomEvent(part, { detail }));
}

/** Several patches as one. The later win. */
function combined(patches) {
  const whole = {};
  for (const patch of patches) {
    for (const [part, values] of Object.entries(patch ?? {})) whole[part] = { ...whole[part], ...values };
  }
  return whole;
}

function patched(work, patch) {
  const result = { ...work };
  for (const [part, values] of Object.entries(patch ?? {})) {
    const records = Object.entries({ ...work[part], ...values });
    result[part] = Object.fromEntries(records.filter(([, value]) => value !== undefined));
  }
  return result;
}

/** One transaction, which reads what other tabs have stored and then writes the pending changes. */
async function exchange() {
  database ??= await openDatabase();
  const batch = [...pending];
  await prepareFiles(database, batch);
  const transaction = database.transaction(RECORDS, batch.length ? "readwrite" : "readonly");
  const records = transaction.objectStore(RECORDS);
  const latest = await outcome(records.get(STAMPS));
  if (latest) await catchUp(records, latest);
  if (!batch.length) return;

  // With no stamps, the database is new or has been emptied while this tab was open, so it needs all the work.
  const patch = combined([latest ? null : stored, ...batch.map((change) => change.patch)]);
  let written;
  try {
    written = writeRecords(records, toStore(patch), latest ?? {});
  } catch (error) {
    transaction.abort();
    throw error;
  }
  transaction.commit();
  await completion(transaction);
  stored = patched(stored, patch);
  stamps = written;
  pending = pending.slice(batch.length);
  otherTabs.postMessage("changed");
}

/** Read the records whose stamps have changed, and make the pending changes again on top of them. */
async function catchUp(records, latest) {
  const outside = {};
  const read = async (part, key) => {
    const value = await outcome(records.get([part, key]));
    outside[part] ??= {};
    outside[part][key] = fromStore(value);
  };
  const reads = [];
  for (const [part, keys] of Object.entries(combined([stamps, latest]))) {
    const changedKeys = Object.keys(keys).filter((key) => stamps[part]?.[key] !== latest[part]?.[key]);
    reads.push(...changedKeys.map((key) => read(part, key)));
  }
  if (!reads.length) return;
  await Promise.all(reads);
  stored = patched(stored, outside);
  stamps = latest;

  const touched = [outside];
  shown = stored;
  for (const change of pending) {
    touched.push(change.patch);
    change.patch = runAgain(change.edit);
    touched.push(change.patch);
    shown = patched(shown, change.patch);
  }
  tellWatchers(combined(touched));
}

function runAgain(edit) {
  try {
    return edit(shown) ?? null;
  } catch (error) {
    announce(error.message);
    return null;
  }
}

function warnUnstored(error) {
  // The next change opens the database afresh, which mends one that the browser has closed.
  database?.close();
  database = null;
  const cause = say(CAUSES[error?.name] ?? "app.work.unstored.refused");
  warnLastingly(say("app.work.unstored", { cause }), { offersExport: true });
}
