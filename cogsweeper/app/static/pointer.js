// Turns mouse, touch and keys on a board into what the player meant: "use", "chord", "mark" or "why".

const LONG_PRESS_MS = 380;
// A finger that has moved this far is scrolling, and not pressing.
const LONGEST_SLIP_PIXELS = 10;
const MIDDLE_BUTTON = 1;
const KEYS = { Enter: "use", " ": "use", f: "mark", w: "why", "?": "why" };

/** `meant` is given the meaning and the name of the square. */
export function watchGestures(table, meant) {
  let timer = 0;
  /** The event with which the latest press began. */
  let press = null;
  /** Whether that press has had its meaning, so that a click at its end has none. */
  let isSpent = false;
  const on = (type, handle) =>
    table.addEventListener(type, (event) => {
      const name = event.target.closest("[data-square]")?.dataset.square;
      if (name) handle(name, event);
    });
  const mark = (name) => {
    isSpent = true;
    meant("mark", name);
  };

  on("pointerdown", (name, event) => {
    if (!event.isPrimary) return;
    clearTimeout(timer);
    press = event;
    isSpent = false;
    // The middle button would start scrolling.
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
    if (event.pointerType !== "mouse") timer = setTimeout(() => mark(name), LONG_PRESS_MS);
  });
  // A second finger, on the board or off it, begins a pinch.
  document.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) return;
    clearTimeout(timer);
    isSpent = true;
  });
  table.addEventListener("pointermove", (event) => {
    const slip = press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (slip > LONGEST_SLIP_PIXELS) clearTimeout(timer);
  });
  for (const type of ["pointerup", "pointercancel"]) table.addEventListener(type, () => clearTimeout(timer));
  on("click", (name, event) => {
    // A screen reader's click comes with no press.
    const endsPress = event.detail > 0;
    if (!(endsPress && isSpent)) meant(event.shiftKey ? "why" : "use", name);
  });
  on("auxclick", (name, event) => {
    if (event.button === MIDDLE_BUTTON) meant("chord", name);
  });
  // For Ctrl+click, Safari sends this and then a click. Some phones send it for a long press, which the timer has in hand.
  on("contextmenu", (name, event) => {
    event.preventDefault();
    if (!press || press.pointerType === "mouse") mark(name);
  });
  on("keydown", (name, event) => {
    const meaning = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!meaning || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    meant(meaning, name);
  });
}
