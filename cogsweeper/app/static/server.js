// Carries requests to `cogsweeper serve`.
import { say } from "./labels.js";

/** Resolves to a status and the reply's text. */
export async function send({ name, body, language }, signal) {
  try {
    const headers = { "content-type": "application/json", "x-language": language };
    const response = await fetch(`api/${name}`, { method: "POST", headers, body, signal });
    return [response.status, await response.text()];
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Error(say("app.engine.no_server"), { cause: error });
  }
}
