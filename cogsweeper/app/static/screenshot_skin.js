// Puts the user's own screenshot under the board of Analyse, so that marks and proofs are shown on the game they know.
import { addSvg, squareName } from "./screenshot_stage.js";

/** `view` shows the board whose `rows` were read from the picture at `address`, as `seen` says. */
export function layScreenshot(view, address, { seen, rows }) {
  const { board } = view;
  if (board.element.dataset.shape !== "square") return;
  const [left, top, right, bottom] = seen.reading.box;
  const [width, height] = seen.size;
  const plane = board.element.querySelector(".cw-plane");
  const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
  const photo = addSvg(plane, "svg", { class: "photo", viewBox, preserveAspectRatio: "none", "aria-hidden": true });
  addSvg(photo, "image", { href: address, width, height, preserveAspectRatio: "none" });
  plane.prepend(photo);
  // A square that has been corrected or edited is drawn, since the picture may no longer show what it holds.
  for (const [y, row] of rows.entries()) {
    for (const [x, cell] of [...row].entries()) {
      board.squares.get(squareName(x, y))?.toggleAttribute("data-seen", cell === seen.rows[y][x]);
    }
  }
  // Odds would hide much of the picture, so they wait to be asked for.
  if (view.oddsSwitch?.checked) view.oddsSwitch.click();
  board.reveal(board.scene.best, ...Object.keys(board.scene.marks ?? {}));
}
