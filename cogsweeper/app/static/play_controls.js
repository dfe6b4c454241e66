// The Play section's buttons, keys and gestures, each turned into something for the section to do.
import { byId, onClicks, pause } from "./dom.js";
import { bindForm } from "./forms.js";
import { watchGestures } from "./pointer.js";
import { isShortcut } from "./view.js";

const TURN_PAUSE_MS = 140;
const BUTTON_KEYS = {
  h: "#hint",
  a: "#turn",
  p: "#play-on",
  s: "#save",
  n: "#new-game",
  r: "#smiley",
  o: "[name=odds]",
};

export class PlayControls {
  /** Stands for the run of agent's turns that Play on has started, or is null. */
  #run = null;

  constructor(play) {
    this.play = play;
    this.playOnButton = byId("play-on");
    watchGestures(byId("table"), (meaning, name) => this.#gesture(meaning, name));
    bindForm(byId("tools"), play.work, "tool");
    const actions = {
      "new-game": () => play.dealing.open(),
      smiley: () => play.dealAgain(),
      undo: () => play.undo(),
      redo: () => play.redo(),
      turn: () => play.move("turn"),
      "play-on": () => (this.#run ? this.stopPlayingOn() : this.#playOn()),
      save: () => play.saveLog(),
      study: () => play.study(),
    };
    onClicks(actions, (error) => play.complain(error));
    document.addEventListener("stopped", () => this.stopPlayingOn());
  }

  press(event) {
    if (!isShortcut(event)) return;
    const key = event.key.toLowerCase();
    const command = this.#commandFor(key);
    const action = command ?? this.#boardActionFor(key);
    if (!action) return;
    event.preventDefault();
    const isTooSoon = command && event.repeat && this.play.isBehindKeys;
    if (!isTooSoon) action();
  }

  stopPlayingOn() {
    this.#run = null;
    this.playOnButton.ariaPressed = "false";
  }

  /** What a key does, if it stands for a button. */
  #commandFor(key) {
    const { play } = this;
    // These two do not go through their buttons, which stay disabled until the move before has been answered.
    if (key === "u") return () => play.undo();
    if (key === "y") return () => play.redo();
    if (Object.hasOwn(BUTTON_KEYS, key)) return () => play.element.querySelector(BUTTON_KEYS[key]).click();
    return null;
  }

  /** What a key does, if it is for reading the reasons or for the board's cursor. */
  #boardActionFor(key) {
    const { board, assistant } = this.play;
    if (key.startsWith("arrow")) return () => board.focus();
    const actions = {
      ".": () => assistant.proof.advance(1),
      ",": () => assistant.proof.advance(-1),
      escape: () => assistant.proof.read(null),
      g: () => board.focus(board.scene.best),
      f: () => this.#gesture("mark", board.cursor.dataset.square),
      w: () => this.#gesture("why", board.cursor.dataset.square),
    };
    return actions[key];
  }

  /** `meaning` is as `watchGestures` gives it. "use" stands for the tool that is chosen. */
  #gesture(meaning, name) {
    const { play } = this;
    const tool = meaning === "use" ? play.element.querySelector("[name=tool]:checked").value : meaning;
    if (tool === "why") {
      play.assistant.why(name);
      return;
    }
    if (play.game.isOver) return;
    if (tool === "mark" && play.notes.pad.takesMark(name)) return;
    const isCovered = play.board.isHidden(name);
    if (isCovered && tool !== "chord") play.move(tool, [name]);
    if (!isCovered && meaning !== "mark") play.move("chord", [name]);
  }

  async #playOn() {
    const run = Symbol();
    this.#run = run;
    this.playOnButton.ariaPressed = "true";
    while (this.#run === run) {
      const hasMoved = await this.play.move("turn");
      if (hasMoved && !this.play.game.isOver) await pause(TURN_PAUSE_MS);
      else this.stopPlayingOn();
    }
  }
}
