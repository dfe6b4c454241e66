// Links that hold a board or a rule file after the `#`, which a browser never sends to the host.
import { say } from "./labels.js";
import { limits } from "./limits.js";
import { announce } from "./notices.js";

/** The named texts in a link's query, which is either written out or packed into `z`. */
export async function unpacked(query) {
  const packed = new URLSearchParams(query).get("z");
  const text = packed === null ? query : await inflated(packed);
  if (text.length > limits.linkBytes)
    throw new Error(say("app.link.past_limit", { megabytes: limits.linkBytes / 2 ** 20 }));
  return Object.fromEntries(new URLSearchParams(text));
}

/** The first rule file of a link has the keys `rules` and `name`, the second `rules2` and `name2`, and so on. */
const suffixOf = (index) => (index ? String(index + 1) : "");

/** The rule files among a link's texts, each as `{ name, text }`. */
export function ruleFilesIn(texts) {
  const files = [];
  for (let index = 0; texts[`rules${suffixOf(index)}`]?.trim(); index += 1) {
    files.push({ name: texts[`name${suffixOf(index)}`], text: texts[`rules${suffixOf(index)}`] });
  }
  return files;
}

/** The texts that carry these rule files in a link. Empty files are left out. */
export function textsOfRuleFiles(files) {
  const texts = {};
  for (const [index, { name, text }] of files.filter((file) => file.text.trim()).entries()) {
    texts[`rules${suffixOf(index)}`] = text;
    texts[`name${suffixOf(index)}`] = name;
  }
  return texts;
}

// Stops just past the limit, since a short link can unpack to a great deal.
async function inflated(packed) {
  try {
    const base64 = packed.replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    while (text.length <= limits.linkBytes) {
      const { done, value } = await reader.read();
      if (done) break;
      text += value;
    }
    return text;
  } catch (error) {
    throw new Error(say("app.link.broken"), { cause: error });
  }
}

/** The text compressed as by zlib, in URL-safe base 64. */
async function deflated(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The address that opens `section` with these texts. Empty ones are left out. Throws if it would be too long. */
async function linkTo(section, texts) {
  const given = Object.entries(await texts).filter(([, text]) => text);
  const query = String(new URLSearchParams(given));
  if (query.length > limits.linkBytes) throw new Error(say("app.link.too_large"));
  return new URL(`#${section}?z=${await deflated(query)}`, location.href).href;
}

/** Put on the clipboard a link that opens `section` with these `texts`, which may be a promise. Call it in a click. */
export async function copyLink(section, texts) {
  const link = linkTo(section, texts);
  const isLocal = document.body.dataset.transport === "server";
  try {
    // Safari allows this only during the click itself, so it is given the promise.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": link.then(asPlainText) })]);
    announce(say(isLocal ? "app.link.copied.local" : "app.link.copied"));
  } catch {
    prompt(say("app.link.copy_this"), await link);
  }
}

function asPlainText(text) {
  return new Blob([text], { type: "text/plain" });
}
