// Puts the page into another language without loading it again, so that nothing that is under way is lost.
//
// The page is rendered once for each language, with the same elements. Whatever text or attribute differs between two
// of them is a label, and is copied over. What scripts have drawn is theirs to draw again.

function childrenOf(element) {
  // With scripts on, the content of a <noscript> is only text.
  if (element.tagName === "NOSCRIPT") return [];
  return [...(element.tagName === "TEMPLATE" ? element.content : element).children];
}

/** The text that stands directly in an element, with a mark in place of each child. */
function ownText(element) {
  if (element.tagName === "NOSCRIPT") return "";
  const pieces = [...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "<>"));
  return pieces.join("");
}

/** An element with its labels, and the same for all that is inside it. */
function outlineOf(element) {
  return {
    element,
    text: ownText(element),
    attributes: new Map([...element.attributes].map(({ name, value }) => [name, value])),
    children: childrenOf(element).map(outlineOf),
  };
}

/** Give an element the text of its translation, round the children that it has. */
function copyText(outline, translation) {
  const children = outline.children.map((child) => child.element);
  const nodes = [...translation.childNodes].map((node) =>
    node.nodeType === Node.TEXT_NODE ? node.data : children.shift(),
  );
  outline.element.replaceChildren(...nodes);
  outline.text = ownText(translation);
}

function copyLabels(outline, translation) {
  // A browser extension may have added elements of its own.
  if (outline?.element.tagName !== translation.tagName) return;
  if (outline.text.trim() !== ownText(translation).trim() && hasWords(translation)) copyText(outline, translation);
  for (const { name, value } of translation.attributes) {
    if (outline.attributes.get(name) === value) continue;
    outline.element.setAttribute(name, value);
    outline.attributes.set(name, value);
  }
  for (const [index, child] of childrenOf(translation).entries()) copyLabels(outline.children[index], child);
}

function hasWords(element) {
  return [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
}

// This runs as the scripts load, before any of them has changed the page.
const page = outlineOf(document.documentElement);

/** Give the page the labels of `html`, which is the same page in another language. */
export function relabel(html) {
  const translation = new DOMParser().parseFromString(html, "text/html");
  copyLabels(page, translation.documentElement);
}
