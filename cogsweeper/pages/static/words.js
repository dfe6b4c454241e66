// The words that scripts write. They come from the language's catalogue, by way of the page.

export class Words {
  /** `element` has a `data-words` attribute, which a template fills with the filter `for_scripts`. */
  constructor(element) {
    this.sentences = JSON.parse(element.dataset.words);
  }

  /** The sentence at this key, with each `{gap}` filled. A gap that is given no value stays as it is. */
  say(key, gaps = {}) {
    const sentence = this.sentences[key];
    if (sentence === undefined) throw new Error(`The page gave its scripts no sentence for ${key}.`);
    return sentence.replace(/\{(\w+)\}/g, (gap, name) => gaps[name] ?? gap);
  }
}
