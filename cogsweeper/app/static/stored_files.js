// Pictures and files in the stored work. In a private window Safari refuses to store a Blob, so there each is stored as
// its bytes. Elsewhere it stays a Blob, which the browser need not copy each time that its record is written.
import { RECORDS, outcome } from "./database.js";

const TRIAL_KEY = "trial";
/** What is stored in place of a Blob: `{ fileBytes, name, type }`. */
const standIns = new WeakMap();
let storesBlobs = null;

/** Call it on what is to be written, before the transaction begins, since that could not wait for a file to be read. */
export async function prepareFiles(database, values) {
  if (storesBlobs) return;
  const blobs = [];
  replacing(values, (value) => {
    if (value instanceof Blob && !standIns.has(value)) blobs.push(value);
  });
  if (!blobs.length) return;
  storesBlobs ??= await canStoreBlob(database);
  if (storesBlobs) return;
  for (const blob of blobs)
    standIns.set(blob, { fileBytes: await blob.arrayBuffer(), name: blob.name, type: blob.type });
}

/** A value as it is written to the database. */
export function toStore(value) {
  return storesBlobs ? value : replacing(value, (each) => standIns.get(each));
}

/** A value that was read from the database, with its files as Blobs. */
export function fromStore(value) {
  return replacing(value, (each) => {
    if (!(each.fileBytes instanceof ArrayBuffer)) return undefined;
    const { fileBytes, name, type } = each;
    const blob = name === undefined ? new Blob([fileBytes], { type }) : new File([fileBytes], name, { type });
    standIns.set(blob, each);
    return blob;
  });
}

async function canStoreBlob(database) {
  const records = database.transaction(RECORDS, "readwrite").objectStore(RECORDS);
  try {
    await outcome(records.put(new Blob(["a file"]), TRIAL_KEY));
  } catch {
    return false;
  }
  records.delete(TRIAL_KEY);
  return true;
}

/**
 * The value with each object in it replaced by what `replacementOf` gives, unless that is undefined. What holds no such
 * object is not copied, and what is held in several places is replaced by one and the same thing.
 */
function replacing(value, replacementOf, done = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if (!done.has(value)) done.set(value, replacementOf(value) ?? withPartsReplaced(value, replacementOf, done));
  return done.get(value);
}

function withPartsReplaced(whole, replacementOf, done) {
  const isArray = Array.isArray(whole);
  if (!isArray && whole.constructor !== Object) return whole;
  const entries = Object.entries(whole).map(([key, part]) => [key, replacing(part, replacementOf, done)]);
  if (entries.every(([key, part]) => Object.is(part, whole[key]))) return whole;
  return isArray ? entries.map(([, part]) => part) : Object.fromEntries(entries);
}
