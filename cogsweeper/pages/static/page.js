// Starts the views of a self-contained page. The keys go to the one that was last touched.
import { View } from "./view.js";

const views = [...document.querySelectorAll(".cw-view:has(.cw-board)")].map((element) => new View(element));
let active = views[0];
for (const view of views) {
  for (const type of ["pointerdown", "focusin"]) view.element.addEventListener(type, () => (active = view));
}
document.addEventListener("keydown", (event) => active?.press(event));

function followLink() {
  const move = /^#move-([0-9]+)$/.exec(location.hash)?.[1];
  if (move) active?.timeline?.go(Number(move));
}
addEventListener("hashchange", followLink);
followLink();
