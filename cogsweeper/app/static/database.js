// The browser's database: opening it, and bringing what an earlier release stored up to date.
import { say } from "./labels.js";
import { fromVersion1 } from "./migration.js";
import { warnLastingly } from "./notices.js";

const NAME = "cogsweeper";
const VERSION = 2;
/** The one object store. A record's key is `[part, key]`. */
export const RECORDS = "work";
/** The key of the list of all records, as `{ part: { key: stamp } }`. A stamp changes whenever its record does. */
export const STAMPS = "stamps";

/** The result of a request to the database. */
export function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves once a transaction is stored, and rejects if any of it is not. */
export function completion(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    // Once told to commit, WebKit may go on to complete a transaction in which a write has failed.
    transaction.onerror = ({ target }) => reject(target.error);
    transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
  });
}

/** Write a patch, in which `undefined` deletes a record. Returns the stamps as they then are. */
export function writeRecords(records, patch, stampsBefore) {
  const stamps = structuredClone(stampsBefore);
  for (const [part, values] of Object.entries(patch)) {
    stamps[part] ??= {};
    for (const [key, value] of Object.entries(values)) {
      if (value === undefined) {
        records.delete([part, key]);
        delete stamps[part][key];
      } else {
        records.put(value, [part, key]);
        stamps[part][key] = Math.random();
      }
    }
  }
  records.put(stamps, STAMPS);
  return stamps;
}

export async function openDatabase() {
  const opening = indexedDB.open(NAME, VERSION);
  opening.onblocked = () => warnLastingly(say("app.work.blocked"));
  opening.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion === 0) opening.result.createObjectStore(RECORDS);
    else upgrade(opening.transaction.objectStore(RECORDS));
  };
  const database = await outcome(opening);
  // A newer release in another tab cannot start until this one lets go.
  database.onversionchange = () => database.close();
  return database;
}

// An error that is thrown in a request's handler rolls the upgrade back, which leaves the old records whole.
function upgrade(records) {
  const keys = records.getAllKeys();
  const values = records.getAll();
  values.onsuccess = () => {
    const work = {};
    for (const [index, [part, key]] of keys.result.entries()) {
      work[part] ??= {};
      work[part][key] = values.result[index];
    }
    writeRecords(records, fromVersion1(work), {});
  };
}
