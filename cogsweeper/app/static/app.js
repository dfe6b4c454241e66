// Starts the app, and switches between its two sections.
import { Analyse } from "./analyse.js";
import { Play } from "./play.js";

const analyse = new Analyse(() => (location.hash = "#analyse"));
const play = new Play((text, ruleText) => {
  analyse.load(text, ruleText);
  location.hash = "#analyse";
});
const current = () => (location.hash === "#analyse" ? analyse : play);

function showSection() {
  for (const [section, hash] of [
    [play, "#play"],
    [analyse, "#analyse"],
  ]) {
    section.element.hidden = section !== current();
    document.querySelector(`nav [href="${hash}"]`).ariaCurrent = section === current() ? "page" : null;
  }
  if (current() === analyse) analyse.enter();
}

addEventListener("hashchange", showSection);
document.addEventListener("keydown", (event) => current().press(event));
showSection();
