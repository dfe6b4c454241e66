// Finds room for the messages that float over the page. Putting them in its flow would move a board under the hand.

const CONTROLS = "button, a, input, select, summary, textarea";
const BOARDS = ".cw-scroll, #screenshot-stage";
const ANSWERS = "h1, .cw-step > p";
// To cover a pixel of an answer's words, or of a control, is this many times worse than to cover one of a board.
const ANSWER_WEIGHT = 3;
const CONTROL_WEIGHT = 1000;
const MARGIN_PIXELS = 6;
const STEP_PIXELS = 6;
const messages = [...document.querySelectorAll(".floating")];

const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

function obstaclesFor(message) {
  const obstacles = (selector, weight) => {
    const elements = [...document.querySelectorAll(selector)].filter(
      (each) => !message.contains(each) && isShown(each),
    );
    return elements.map((element) => ({ box: element.getBoundingClientRect(), weight }));
  };
  const all = [
    ...obstacles(`${CONTROLS}, .floating`, CONTROL_WEIGHT),
    ...obstacles(ANSWERS, ANSWER_WEIGHT),
    ...obstacles(BOARDS, 1),
  ];
  return all.filter(({ box }) => box.bottom > 0 && box.top < innerHeight);
}

/** The weighted area of the obstacles that a rectangle would cover. */
function harmOf({ left, top, right, bottom }, obstacles) {
  let harm = 0;
  for (const { box, weight } of obstacles) {
    const width = Math.min(right, box.right) - Math.max(left, box.left);
    const height = Math.min(bottom, box.bottom) - Math.max(top, box.top);
    if (width > 0 && height > 0) harm += weight * width * height;
  }
  return harm;
}

/** The rectangles of this size that a message may take, from the top of the window down, and the middle first. */
function* placesFor({ width, height }) {
  const spare = document.documentElement.clientWidth - width;
  for (let top = MARGIN_PIXELS; top + height < innerHeight; top += STEP_PIXELS) {
    for (const left of [spare / 2, spare - MARGIN_PIXELS, MARGIN_PIXELS]) yield new DOMRect(left, top, width, height);
  }
}

/** Move a message to where it covers least. With `mayStay`, it moves only if that is better than where it is. */
export function placeMessage(message, mayStay = false) {
  if (!isShown(message)) return;
  const obstacles = obstaclesFor(message);
  let best = message.getBoundingClientRect();
  let leastHarm = mayStay ? harmOf(best, obstacles) : Infinity;
  for (const place of placesFor(best)) {
    const harm = harmOf(place, obstacles);
    if (harm < leastHarm) [best, leastHarm] = [place, harm];
  }
  Object.assign(message.style, { left: `${best.left}px`, top: `${best.top}px` });
}

function placeAll() {
  for (const message of messages) placeMessage(message, true);
}

let isPlacingDue = false;

function placeAllSoon() {
  if (isPlacingDue) return;
  isPlacingDue = true;
  requestAnimationFrame(() => {
    isPlacingDue = false;
    placeAll();
  });
}

addEventListener("scroll", placeAllSoon);
addEventListener("resize", () => {
  for (const message of messages) placeMessage(message);
});
new MutationObserver(placeAllSoon).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden"],
});
// The bar that says that the engine is busy is shown by a delayed transition.
for (const message of messages) message.addEventListener("transitionend", () => placeMessage(message));
