// Draws a game: its board, its counters, and how it ended.
import { Board } from "./board.js";
import { Dashboard } from "./dashboard.js";
import { byId } from "./dom.js";
import { paragraph, say } from "./labels.js";
import { notify } from "./notices.js";

const TONES = { won: "good", lost: "bad", unfinished: "luck" };

/** The sentence that says how a game ended, or nothing while it goes on. */
function endingOf({ result, seconds }) {
  if (result === "won") return say("app.play.won", { seconds: seconds.toFixed(1) });
  return result === "lost" ? say("app.play.lost") : "";
}

export class GameTable {
  dashboard = new Dashboard();
  board = null;

  /** `standIn` is the furniture of any game, as this release draws it. */
  constructor(element, standIn) {
    this.element = element;
    this.standIn = standIn;
  }

  /** Another release's drawing may not suit this one's scripts, so the stand-in is laid, unseen, until a new one comes. */
  get #isOutdated() {
    return this.furniture.edition !== this.standIn.edition;
  }

  /** Draw what does not change from move to move. */
  lay(furniture) {
    this.furniture = furniture;
    byId("table").innerHTML = this.#isOutdated ? this.standIn.board : furniture.board;
    byId("table").toggleAttribute("data-outdated", this.#isOutdated);
    byId("about").textContent = furniture.about;
    byId("about").title = furniture.about;
    notify(byId("rules"), furniture.rules, "plain");
    this.board = new Board(this.element);
  }

  /** Whether laying this would change nothing. */
  hasLaid(furniture) {
    return ["board", "edition", "about", "rules"].every((part) => furniture[part] === this.furniture[part]);
  }

  /** `scene` holds the assistant's marks, which stay until the game is over. */
  show(state, seconds, scene) {
    const places = Object.entries(this.furniture.places);
    this.board.write(places.map(([name, place]) => [name, state.cells[place]]));
    this.board.show(state.result === "unfinished" ? scene : this.#finalScene(state.layout));
    this.dashboard.show(state, seconds);
    notify(byId("status"), paragraph([endingOf(state), state.said]), TONES[state.result]);
  }

  /** Say something about the game, until its next move. */
  remark(text) {
    notify(byId("status"), text, "warn");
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
