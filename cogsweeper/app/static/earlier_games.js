// The list of earlier games, in the New game dialog. A game stays on it until the user deletes it.
import { begunGames } from "./games.js";
import { listRow } from "./notices.js";
import { allWork, transact, watchPart } from "./store.js";

function wordsFor({ about, result, squaresLeft }) {
  const standing = result === "unfinished" && squaresLeft ? `${squaresLeft} squares left` : result;
  return `${about} · ${standing}`;
}

export class EarlierGames {
  /** The games that were deleted since the dialog was opened, by id, so that a slip can be put right. */
  #deleted = new Map();

  /** `bringBack` is given the id of the game that the user picks. */
  constructor(element, bringBack) {
    this.element = element;
    this.bringBack = bringBack;
    watchPart("games", () => element.closest("dialog").open && this.#list());
  }

  open() {
    this.#deleted.clear();
    this.#list();
  }

  #list() {
    const work = allWork();
    const games = begunGames({ games: { ...Object.fromEntries(this.#deleted), ...work.games } });
    const earlier = games.filter(([id]) => id !== work.play?.current);
    this.element.hidden = !earlier.length;
    this.element.querySelector("summary").textContent = `Bring back an earlier game (${earlier.length})`;
    this.element.querySelector("div").replaceChildren(...earlier.map(([id, kept]) => this.#row(id, kept)));
  }

  #row(id, kept) {
    if (!(id in allWork().games)) return listRow("Deleted. Keep it after all", () => this.#restore(id, kept));
    const deletion = { label: "Delete this game", action: () => this.#delete(id, kept) };
    return listRow(wordsFor(kept), () => this.bringBack(id), deletion);
  }

  #delete(id, kept) {
    this.#deleted.set(id, kept);
    // Another tab may have taken the game up meanwhile.
    transact((work) => (work.play.current === id ? null : { games: { [id]: undefined } }));
    this.#list();
  }

  #restore(id, kept) {
    transact((work) => (id in work.games ? null : { games: { [id]: kept } }));
    this.#list();
  }
}
