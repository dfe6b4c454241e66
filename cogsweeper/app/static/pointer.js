// Turns mouse, touch and keys on a board into what the player meant: "use", "chord", "mark" or "why".

const LONG_PRESS_MS = 380;
const KEYS = { Enter: "use", " ": "use", f: "mark", w: "why", "?": "why" };

export function watchGestures(table, meant) {
  let [timer, isTouch, wasLong] = [0, false, false];
  const on = (type, handle) =>
    table.addEventListener(type, (event) => {
      const name = event.target.closest("[data-square]")?.dataset.square;
      if (name) handle(name, event);
    });

  on("pointerdown", (name, event) => {
    [isTouch, wasLong] = [event.pointerType !== "mouse", false];
    if (event.button === 1) event.preventDefault();
    if (!isTouch) return;
    timer = setTimeout(() => {
      wasLong = true;
      meant("mark", name);
    }, LONG_PRESS_MS);
  });
  for (const type of ["pointerup", "pointercancel"]) table.addEventListener(type, () => clearTimeout(timer));
  on("click", (name, event) => wasLong || meant(event.shiftKey ? "why" : "use", name));
  on("auxclick", (name, event) => event.button === 1 && meant("chord", name));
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
