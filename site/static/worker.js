// One worker: Pyodide with the package in it. It says when it is ready, and answers one request at a time.
import contents from "../engine/contents.js";
import createPyodideModule from "../engine/pyodide.asm.js";
import { loadPyodide } from "../engine/pyodide.js";
import { filesIn, writeFiles } from "./bundle.js";

const ENGINE = new URL("../engine/", import.meta.url);
// The rest of the bar is for starting Python.
const SHARE_OF_FETCHING = 0.7;
const SHARE_WHEN_STARTING = 0.85;
// The page words a stage of its own. A task is the engine's, and comes in words.
const report = (stage, share) => postMessage({ progress: { stage, share } });
const reportTask = (task, share) => postMessage({ progress: { task, share } });
const plainFetch = fetch;
let received = 0;

// Pyodide fetches its own files, so this is the only place where they can be counted.
globalThis.fetch = async (...request) => {
  const response = await plainFetch(...request).catch(fail);
  if (!response.ok) fail(new Error(`${response.url} is missing`));
  count(response.clone().body.getReader()).catch(fail);
  return response;
};

async function count(reader) {
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    received += part.value.length;
    report("loading", SHARE_OF_FETCHING * Math.min(received / contents.bytesAtStart, 1));
  }
}

function fail(error) {
  postMessage({ failure: String(error) });
  throw error;
}

// An import in Python cannot wait for a promise.
function fetchAtOnce(name) {
  report("loading_more");
  const request = new XMLHttpRequest();
  request.open("GET", new URL(name, ENGINE), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  report("thinking");
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

async function start() {
  // These are fetched and inflated while Pyodide starts.
  const bundles = ["libraries.bin", "cogsweeper.bin"].map((name) => fetch(new URL(name, ENGINE)).then(filesIn));
  const pyodide = await loadPyodide({ indexURL: ENGINE.href, createPyodideModule });
  // Importing makes little garbage, and looking for it takes time. `in_browser.py` turns the collector on again.
  const packages = pyodide.runPython("import gc, site; gc.disable(); site.getsitepackages()[0]");
  for (const bundle of bundles) writeFiles(pyodide.FS, packages, await bundle);
  report("starting", SHARE_WHEN_STARTING);
  const app = pyodide.pyimport("in_browser");
  const respond = app.set_up(JSON.stringify(contents.onDemand), fetchAtOnce, reportTask);
  addEventListener("message", ({ data: { name, body, language } }) => {
    const reply = respond(name, body, language);
    const status = Number(reply.slice(0, 3));
    postMessage({ reply: [status, reply.slice(3)] });
  });
  postMessage({ isReady: true });
}

start().catch(fail);
