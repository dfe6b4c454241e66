// Makes a double tap or a double click on a control count once.
//
// The second press would do the thing again, undo a switch, or land on whatever the first has brought under the finger:
// the next doubt to confirm, the next game to delete, or a square of the board behind a dialog.

const CONTROLS = "button, a, summary, label";
/** These go one step at each press, and people press them quickly on purpose. */
const STEPPERS = "[data-steps], [data-read], [data-go]";
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";
const LONGEST_GAP_MS = 350;
const FURTHEST_PIXELS = 24;

export function countDoublePressesOnce() {
  /** The latest click that counted, if it was on a control. */
  let first = null;
  /** The `pointerdown` event of the press that is under way, if that follows closely on `first`. */
  let second = null;

  function begin(press) {
    second = first && followsClosely(press, first) ? press : null;
  }

  function end(click) {
    // A key, a screen reader and a script all click with no press.
    if (click.detail === 0) return;
    // The system counts a mouse's clicks by the user's own setting. Not every browser counts taps.
    const isDouble = second && (second.pointerType !== "mouse" || click.detail > 1);
    if (isDouble && !stepsAgain(click, first)) {
      click.preventDefault();
      click.stopPropagation();
      return;
    }
    const isOnControl = click.target.closest(CONTROLS) && !click.target.matches(FIELDS);
    first = isOnControl ? click : null;
    second = null;
  }

  /** Two presses with a key between them are meant apart, however close they come. */
  function forget() {
    first = null;
    second = null;
  }

  addEventListener("keydown", forget, { capture: true });
  addEventListener("pointerdown", begin, { capture: true });
  addEventListener("click", end, { capture: true });
}

function followsClosely(press, click) {
  const distance = Math.hypot(press.clientX - click.clientX, press.clientY - click.clientY);
  return press.timeStamp - click.timeStamp < LONGEST_GAP_MS && distance < FURTHEST_PIXELS;
}

function stepsAgain(click, earlierClick) {
  return Boolean(earlierClick.target.closest(STEPPERS)?.contains(click.target));
}
