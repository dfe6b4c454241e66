// Starts the views of a self-contained page. The keys go to the one that was last touched.
import { View } from "./view.js";

const views = [...document.querySelectorAll(".cw-view:has(.cw-board)")].map((element) => new View(element));
let active = views[0];
for (const view of views) {
  const activate = () => {
    active = view;
  };
  view.element.addEventListener("pointerdown", activate);
  view.element.addEventListener("focusin", activate);
}
document.addEventListener("keydown", (event) => active?.press(event));

/** In a review, go to the move that an address ending in #move-N names. */
function followLink() {
  const move = /^#move-([0-9]+)$/.exec(location.hash)?.[1];
  if (move) active?.timeline?.go(Number(move));
}
addEventListener("hashchange", followLink);
followLink();
