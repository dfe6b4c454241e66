// Where the user is in Analyse's findings, so that a reload or a change of language comes back to the same place.
import { contentOf } from "./boards_aside.js";
import { keep } from "./work.js";

const HASH_FACTOR = 31;

/** A number that stands for a board, which may be too long to store again at each step. */
function fingerprintOf(work) {
  let hash = 0;
  for (const letter of contentOf(work)) hash = (Math.imul(hash, HASH_FACTOR) + letter.codePointAt(0)) | 0;
  return hash;
}

export class ReadingPlace {
  #kept = keep("reading", { place: null });
  #fingerprint = null;

  /** Take up the findings on the board of this work. Returns the place that was kept for that board, or an empty one. */
  open(work) {
    this.#fingerprint = fingerprintOf(work);
    const { place } = this.#kept.value;
    return place?.board === this.#fingerprint ? place : {};
  }

  /** A place has the number of a review's `move`, the square that was `asked` about, and the index of a `sentence`. */
  store(place) {
    this.#kept.set({ place: { ...place, board: this.#fingerprint } });
  }
}
