// Links that hold a board or a rule file after the `#`, which a browser never sends to the host.
import { limits } from "./limits.js";
import { announce } from "./notices.js";

const BROKEN = "This link is damaged, or was cut short when it was copied. Ask for it again.";

/** The named texts in a link's query, which is either written out or packed into `z`. */
export async function unpacked(query) {
  const packed = new URLSearchParams(query).get("z");
  const text = packed === null ? query : await inflated(packed);
  if (text.length > limits.linkBytes)
    throw new Error(`This link holds more than the limit of ${limits.linkBytes / 2 ** 20} MB.`);
  return Object.fromEntries(new URLSearchParams(text));
}

// Stops just past the limit, since a short link can unpack to a great deal.
async function inflated(packed) {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let part = await reader.read(); !part.done && text.length <= limits.linkBytes; part = await reader.read())
      text += part.value;
    return text;
  } catch (error) {
    throw new Error(BROKEN, { cause: error });
  }
}

async function deflated(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Put on the clipboard a link that opens `section` with these `texts`. Empty ones are left out. */
export async function copyLink(section, texts) {
  const query = String(new URLSearchParams(Object.entries(texts).filter(([, text]) => text)));
  if (query.length > limits.linkBytes) return announce("This is too large for a link. Send it as a file.");
  const link = new URL(`#${section}?z=${await deflated(query)}`, location.href).href;
  const reach =
    document.body.dataset.transport === "server" ? " It opens wherever this app runs on the same port." : "";
  try {
    await navigator.clipboard.writeText(link);
    announce(`The link is copied.${reach}`);
  } catch {
    prompt("Copy this link:", link);
  }
}
