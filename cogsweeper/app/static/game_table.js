// Draws a game: its board, its counters, and how it ended.
import { Board } from "./board.js";
import { Dashboard } from "./dashboard.js";
import { notify } from "./notices.js";

const TONES = { won: "good", lost: "bad", unfinished: "luck" };
const byId = (id) => document.getElementById(id);

export class GameTable {
  dashboard = new Dashboard();
  board = null;

  constructor(element) {
    this.element = element;
  }

  /** Draw what does not change from move to move. */
  lay(furniture) {
    this.furniture = furniture;
    byId("table").innerHTML = furniture.board;
    byId("about").textContent = furniture.about;
    byId("about").title = furniture.about;
    notify(byId("rules"), furniture.rules, "plain");
    this.board = new Board(this.element);
  }

  /** `scene` holds the assistant's marks, which stay until the game is over. */
  show(state, seconds, scene) {
    const places = Object.entries(this.furniture.places);
    this.board.write(places.map(([name, place]) => [name, state.cells[place]]));
    this.board.show(state.result === "unfinished" ? scene : this.#finalScene(state.layout));
    this.dashboard.show(state, seconds);
    const endings = { won: `Cleared in ${state.seconds.toFixed(1)} s.`, lost: "That was a mine." };
    const sentences = [endings[state.result], state.said].filter(Boolean);
    notify(byId("status"), sentences.join(" "), TONES[state.result]);
  }

  /** A flag that is not on a mine is marked as safe. */
  #finalScene(mines) {
    const marks = {};
    for (const name of this.board.squares.keys()) {
      if (this.board.cell(name) === "F") marks[name] = "safe";
    }
    for (const name of mines) marks[name] = "laid";
    return { marks };
  }
}
