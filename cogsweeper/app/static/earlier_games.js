// The list of earlier games, in the New game dialog. A game stays on it until the user deletes it.
import { ask } from "./engine.js";
import { begunGames } from "./games.js";
import { languageCode, plural, say } from "./labels.js";
import { listRow } from "./notices.js";
import { allWork, transact, watchPart } from "./store.js";

function wordsFor({ about, result, squaresLeft }) {
  if (result === "unfinished" && squaresLeft) return plural("app.earlier.squares_left", squaresLeft, { about });
  return say(`app.earlier.${result}`, { about });
}

export class EarlierGames {
  /** The games that were deleted since the dialog was opened, by id, so that a slip can be put right. */
  #deleted = new Map();

  /** `bringBack` is given the id of the game that the user picks. */
  constructor(element, bringBack) {
    this.element = element;
    this.bringBack = bringBack;
    this.dialog = element.closest("dialog");
    watchPart("games", () => {
      if (this.dialog.open) this.#list();
    });
    element.addEventListener("toggle", () => this.#retitle());
  }

  open() {
    this.#deleted.clear();
    this.#list();
    this.#retitle();
  }

  /** While the list is in view, fetch the titles of the games that were dealt in another language, and store them. */
  async #retitle() {
    const language = languageCode();
    const foreign = begunGames(allWork()).filter(([, kept]) => (kept.language ?? "en") !== language);
    for (const [id, { game }] of foreign) {
      if (!this.element.open || language !== languageCode()) return;
      // A title does not depend on the moves. A game that cannot be read here keeps the title that it has.
      const reply = await ask("play/title", { game: { ...game, moves: [] } }).catch(() => null);
      if (!reply) continue;
      const retitled = (kept) => ({ games: { [id]: { ...kept, about: reply.about, language } } });
      await transact((work) => (work.games[id] ? retitled(work.games[id]) : null));
      this.#list();
    }
  }

  #list() {
    const work = allWork();
    const games = begunGames({ games: { ...Object.fromEntries(this.#deleted), ...work.games } });
    const earlier = games.filter(([id]) => id !== work.play?.current);
    this.element.hidden = !earlier.length;
    this.element.querySelector("summary").textContent = say("app.earlier.title", { count: earlier.length });
    this.element.querySelector("div").replaceChildren(...earlier.map(([id, kept]) => this.#row(id, kept)));
  }

  #row(id, kept) {
    if (!(id in allWork().games)) return listRow(say("app.earlier.restore"), () => this.#restore(id, kept));
    const deletion = { label: say("app.earlier.delete"), action: () => this.#delete(id, kept) };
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
