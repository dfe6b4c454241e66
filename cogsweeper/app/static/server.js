// Carries requests to `cogsweeper serve`.

/** Resolves to a status and the reply's text. */
export async function send(name, body, signal) {
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`api/${name}`, { method: "POST", headers, body, signal });
    return [response.status, await response.text()];
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Error("The app does not answer. Is cogsweeper serve still running? Your work is kept.", { cause: error });
  }
}
