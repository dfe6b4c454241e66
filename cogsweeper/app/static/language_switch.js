// Chooses the page's language: the one that the user has picked, in any tab, or else the browser's.
import { byId } from "./dom.js";
import { languageCode, readLabels, say } from "./labels.js";
import { announce } from "./notices.js";
import { relabel } from "./relabel.js";
import { keep } from "./work.js";

export class LanguageSwitch {
  /** Runs after each change of language, once the page's own labels have changed. */
  onChange = () => {};

  constructor() {
    this.menu = byId("language");
    this.work = keep("app", { language: null });
    this.work.watch(() => this.apply());
    addEventListener("languagechange", () => this.apply());
    this.menu.addEventListener("change", () => {
      this.work.set({ language: this.menu.value });
      this.apply();
    });
  }

  /** The first of the user's choice and the browser's languages that the app has. */
  get #wanted() {
    const offered = [...this.menu.options].map((option) => option.value);
    const ofBrowser = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
    const preferred = [this.work.value.language, ...ofBrowser];
    return preferred.find((code) => offered.includes(code)) ?? offered[0];
  }

  /** Put the page into the language that is wanted. If that cannot be fetched, the page stays as it is. */
  async apply() {
    const code = this.#wanted;
    if (code !== languageCode()) {
      const html = await pageIn(code);
      const isOvertaken = code !== this.#wanted || code === languageCode();
      if (isOvertaken) return;
      if (html === null) announce(say("app.language.not_loaded"));
      else this.#show(html);
    }
    this.menu.value = languageCode();
  }

  #show(html) {
    relabel(html);
    readLabels();
    this.onChange();
  }
}

/** The page's HTML in the language with this code, or null if it cannot be fetched. */
async function pageIn(code) {
  try {
    const response = await fetch(new URL(`page.${code}.html`, import.meta.url));
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}
