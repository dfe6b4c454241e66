// The user's boards that a link or an import has put aside. Each is `{ board, openRules }`, and stays until it is taken
// back or deleted. A board that a link brought has `linkedText`, and is the user's own only once that has been edited.
import { say } from "./labels.js";
import { listRow } from "./notices.js";

export function isBlank(board) {
  return !board.file && !board.text.trim();
}

/** Whether anything of the user's would go with this board. */
export function isOwn(board) {
  return !isBlank(board) && !board.isSample && board.text !== board.linkedText;
}

/** The same for two copies of one board, even if they were stored apart. */
export function contentOf({ board, openRules }) {
  const options = Object.entries(board.options).filter(([, value]) => value !== null);
  const rules = board.usesRules ? openRules : null;
  const isMentioned = (fileName) => board.text.includes(fileName.split(".")[0]);
  const aliases = Object.entries(board.aliases ?? {}).filter(([used]) => isMentioned(used));
  const extra = JSON.stringify(board.extra, (_, value) => (value instanceof Blob ? value.size : value));
  return JSON.stringify([board.text, board.name, board.file?.size, options.sort(), rules, aliases.sort(), extra]);
}

/** The list with these boards at its end, each once. */
export function withBoards(boardsAside, added) {
  let all = boardsAside;
  for (const each of added) all = [...without(all, each), each];
  return all;
}

/** The list with the open board added, if that is the user's own. */
export function withOpenBoard({ board, openRules, boardsAside }) {
  return isOwn(board) ? withBoards(boardsAside, [{ board, openRules }]) : boardsAside;
}

function without(boardsAside, unwanted) {
  return boardsAside.filter((each) => contentOf(each) !== contentOf(unwanted));
}

function wordsFor({ board }) {
  const lines = board.text.split("\n").filter((line) => line.trim());
  return board.name || lines.slice(0, 3).join(" / ");
}

export class BoardsAside {
  /** `change` takes the name of a step of undo, and a patch of the work. */
  constructor(element, change) {
    this.element = element;
    this.change = change;
  }

  show(boardsAside) {
    this.element.hidden = !boardsAside.length;
    const rows = boardsAside.toReversed().map((each) => {
      const deletion = { label: say("app.analyse.aside.delete"), action: () => this.#delete(each) };
      return listRow(wordsFor(each), () => this.takeBack(each), deletion);
    });
    this.element.querySelector("div").replaceChildren(...rows);
  }

  /** Open a board that was put aside. The open one takes its place there, if it is the user's own. */
  takeBack(wanted) {
    this.change("going_back", (work) => {
      const kept = work.boardsAside.find((each) => contentOf(each) === contentOf(wanted));
      return kept ? { ...kept, boardsAside: without(withOpenBoard(work), kept) } : null;
    });
  }

  #delete(unwanted) {
    this.change("deleting_a_board", ({ boardsAside }) => ({ boardsAside: without(boardsAside, unwanted) }));
  }
}
