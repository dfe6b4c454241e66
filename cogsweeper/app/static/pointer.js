// Turns mouse, touch and keys on a board into what the player meant: "use", "chord", "mark" or "why".

const LONG_PRESS_MS = 380;
const MIDDLE_BUTTON = 1;
const KEYS = { Enter: "use", " ": "use", f: "mark", w: "why", "?": "why" };

/** `meant` is given the meaning and the name of the square. */
export function watchGestures(table, meant) {
  let timer = 0;
  let isTouch = false;
  let wasLong = false;
  const on = (type, handle) =>
    table.addEventListener(type, (event) => {
      const name = event.target.closest("[data-square]")?.dataset.square;
      if (name) handle(name, event);
    });

  on("pointerdown", (name, event) => {
    isTouch = event.pointerType !== "mouse";
    wasLong = false;
    // The middle button would start scrolling.
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
    if (!isTouch) return;
    timer = setTimeout(() => {
      wasLong = true;
      meant("mark", name);
    }, LONG_PRESS_MS);
  });
  for (const type of ["pointerup", "pointercancel"]) table.addEventListener(type, () => clearTimeout(timer));
  on("click", (name, event) => {
    if (!wasLong) meant(event.shiftKey ? "why" : "use", name);
  });
  on("auxclick", (name, event) => {
    if (event.button === MIDDLE_BUTTON) meant("chord", name);
  });
  on("contextmenu", (name, event) => {
    event.preventDefault();
    // Some phones send this for a long press too, which the timer has in hand.
    if (!isTouch) meant("mark", name);
  });
  on("keydown", (name, event) => {
    const meaning = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!meaning || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    meant(meaning, name);
  });
}
