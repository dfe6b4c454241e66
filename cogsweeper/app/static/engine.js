// Asks the Python side, wherever it runs, and shows that it is busy. A failure is an Error that is fit to show.
import { base64Of, nameToShow } from "./files.js";
import { languageCode, say } from "./labels.js";
import { limits } from "./limits.js";

const PATIENCE_MS = 600;
const MEGABYTE = 2 ** 20;
// Base 64 takes four bytes for three, and the rest of the request needs room too.
const FILE_SHARE_OF_REQUEST = 0.7;
const transport = import(`./${document.body.dataset.transport}.js`);
const bar = document.querySelector("#busy");
const underWay = new Set();

bar.querySelector("button").addEventListener("click", () => {
  for (const request of underWay) request.stopper.abort();
  document.dispatchEvent(new Event("stopped"));
});

/** A transport reports progress as `{ stage, task, share }`: its own stage, or the engine's task, which is in English. */
function wordsFor({ stage = "thinking", task }) {
  return task && languageCode() === "en" ? task : say(`app.busy.${stage}`);
}

function showBusy() {
  const progress = [...underWay].find((request) => request.progress)?.progress ?? {};
  const { share } = progress;
  const meter = bar.querySelector("progress");
  bar.toggleAttribute("data-busy", underWay.size > 0);
  bar.querySelector("span").textContent = wordsFor(progress);
  // With no value the meter is animated, which goes on costing battery while it is hidden.
  if (underWay.size && share === undefined) meter.removeAttribute("value");
  else meter.value = share ?? 0;
}

/**
 * Resolves to the reply to a request, in the page's language. The error of a refusal has its text as `error` too, and
 * its `source`, `line` and `cause` where it has a place.
 */
export async function ask(name, message = {}, signal = undefined) {
  const request = { stopper: new AbortController() };
  const onProgress = (progress) => {
    request.progress = progress;
    showBusy();
  };
  underWay.add(request);
  showBusy();
  try {
    const stopSignal = AbortSignal.any([request.stopper.signal, signal].filter(Boolean));
    const parcel = { name, body: JSON.stringify(message), language: languageCode() };
    const { send } = await transport;
    const [status, text] = await send(parcel, stopSignal, onProgress);
    const reply = JSON.parse(text);
    if (status !== 200) throw Object.assign(new Error(reply.error), reply);
    return reply;
  } finally {
    underWay.delete(request);
    showBusy();
  }
}

/** Drop a request that a newer one has overtaken. That ends its process, so a quick one is let finish unread. */
export function giveUp(controller) {
  setTimeout(() => controller?.abort(), PATIENCE_MS);
}

/** A file's bytes in base 64, for a request. The Python side works out the format and the encoding. */
export async function encoded(file) {
  const megabytes = Math.floor((limits.requestBytes * FILE_SHARE_OF_REQUEST) / MEGABYTE);
  if (file.size > megabytes * MEGABYTE)
    throw new Error(say("app.file.too_large", { file: nameToShow(file), megabytes }));
  return base64Of(file);
}

/** The text of a file, or null if it holds none. */
export async function textOf(file) {
  const { text } = await ask("analysis/text", { data: await encoded(file), name: file.name ?? "" });
  return text;
}
