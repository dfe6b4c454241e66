// The words that the app's scripts write. They come from rules/wording/app.yaml or its translation, by way of the page.
import { Words } from "./words.js";

const PLURAL_PERIOD = 100;
let words;
/** The plural form for each count from 0, for two periods. The second period stands for all the later ones. */
let pluralForms;

/** Take the words from the page, as is needed whenever its language has changed. */
export function readLabels() {
  words = new Words(document.body);
  pluralForms = JSON.parse(document.body.dataset.pluralForms);
}

/** The code of the language that the page is in. */
export function languageCode() {
  return document.documentElement.lang;
}

export function hasLabel(key) {
  return Object.hasOwn(words.sentences, key);
}

/** The sentence at this key, with its gaps filled. */
export function say(key, gaps = {}) {
  return words.say(key, gaps);
}

/** The form of a sentence that agrees with `count`, which also fills the gap of that name. */
export function plural(key, count, gaps = {}) {
  const form = pluralForms[count] ?? pluralForms[PLURAL_PERIOD + (count % PLURAL_PERIOD)];
  const keys = [`${key}.${form}`, `${key}.several`, key];
  if (count === 0) keys.unshift(`${key}.none`);
  return say(keys.find(hasLabel), { count, ...gaps });
}

/** Sentences one after another. Empty ones are left out. */
export function paragraph(sentences) {
  return sentences.filter(Boolean).join(say("sentence.space"));
}

readLabels();
