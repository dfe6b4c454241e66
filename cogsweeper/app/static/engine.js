// Asks the Python side, wherever it runs, and shows that it is busy. A failure is an Error that is fit to show.
import { limits } from "./limits.js";

const PATIENCE_MS = 600;
const transport = import(`./${document.body.dataset.transport}.js`);
const bar = document.querySelector("#busy");
const underWay = new Set();

bar.querySelector("button").addEventListener("click", () => {
  for (const request of underWay) request.stopper.abort();
  document.dispatchEvent(new Event("stopped"));
});

function showBusy() {
  const { words = "Thinking…", share } = [...underWay].find((request) => request.progress)?.progress ?? {};
  const meter = bar.querySelector("progress");
  bar.toggleAttribute("data-busy", underWay.size > 0);
  bar.querySelector("span").textContent = words;
  if (share === undefined) meter.removeAttribute("value");
  else meter.value = share;
}

/** The error of a refusal also has its `source`, `line` and `cause`, where it has a place. */
export async function ask(name, message = {}, signal = undefined) {
  const request = { stopper: new AbortController() };
  const onProgress = (progress) => {
    request.progress = progress;
    showBusy();
  };
  underWay.add(request);
  showBusy();
  try {
    const either = AbortSignal.any([request.stopper.signal, ...(signal ? [signal] : [])]);
    const [status, text] = await (await transport).send(name, JSON.stringify(message), either, onProgress);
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

/** A file's bytes in base 64. The Python side works out the format and the encoding. */
export async function encoded(file) {
  const name = file.name ?? "The file";
  // Base 64 takes four bytes for three, and the rest of the request needs room too.
  const most = Math.floor((limits.requestBytes * 0.7) / 2 ** 20);
  if (file.size > most * 2 ** 20)
    throw new Error(`${name}: the app takes files up to ${most} MB; the command line takes larger ones.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(file.size ? reader.result.slice(reader.result.lastIndexOf(",") + 1) : "");
    reader.onerror = () => reject(new Error(`${name}: this cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** The text of a file, or null if it holds none. */
export async function textOf(file) {
  return (await ask("analysis/text", { data: await encoded(file), name: file.name ?? "" })).text;
}
