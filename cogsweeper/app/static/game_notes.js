// The player's notes in Play. They are kept in the game's record, beside what is sent to Python and never within it.
import { byId, created } from "./dom.js";
import { NotePad } from "./note_pad.js";
import { allWork, transact, watchPart } from "./store.js";

export class GameNotes {
  constructor(play) {
    this.play = play;
    const element = created("div", { className: "cw-row note-pad", hidden: true });
    play.element.querySelector(".tools").after(element);
    this.pad = new NotePad(element, byId("table"), (change) => this.#change(change));
    watchPart("games", () => this.show());
  }

  /** Draw the notes, or once the game is over, the true values in their place. */
  show() {
    const { board, game } = this.play;
    if (!board) return;
    const { furniture, state } = game;
    const notes = allWork().games?.[game.id]?.notes ?? [];
    if (game.isOver) {
      this.pad.show(null, [], []);
      board.showNotes({});
      if (state.badges) board.show({ ...board.scene, badges: state.badges });
      return;
    }
    this.pad.show(board, furniture.unknowns ?? [], notes);
    if (state.mines_left !== null) byId("mines-left").value = state.mines_left - this.pad.furtherMines;
  }

  /** A move stores the whole record, so a note waits its turn among the moves. */
  #change(change) {
    const { game, queue } = this.play;
    const { id } = game;
    const edit = ({ games }) => {
      const kept = games?.[id];
      return kept ? { games: { [id]: { ...kept, notes: change(kept.notes ?? []) } } } : null;
    };
    const task = async () => {
      await transact(edit);
      this.show();
    };
    queue.add(task).catch((error) => this.play.complain(error));
  }
}
