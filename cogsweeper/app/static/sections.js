// The parts of the app by name, and which section is in front.

export const sections = {};
export const panels = [];
const tabs = [...document.querySelectorAll("nav a")];
let front = null;

export function current() {
  return sections[front];
}

/** Bring a section to the front. An unknown name gives the first. */
export function bringUp(wanted) {
  const name = (tabs.find((tab) => tab.hash === `#${wanted}`) ?? tabs[0]).hash.slice(1);
  if (name === front) return;
  if (front !== null && location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
  front = name;
  for (const tab of tabs) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
    document.querySelector(`[data-part="${tab.hash.slice(1)}"] > *`).hidden = !tab.ariaCurrent;
  }
  scrollTo(0, 0);
  sections[name].enter?.();
}
