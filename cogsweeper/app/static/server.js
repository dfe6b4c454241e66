// Talks to the server. A failure becomes an Error whose message is fit to show.

const PATIENCE_MS = 600;

export async function post(path, message = {}, signal = undefined) {
  let response;
  try {
    const headers = { "content-type": "application/json" };
    response = await fetch(`/api/${path}`, { method: "POST", headers, body: JSON.stringify(message), signal });
  } catch (error) {
    throw error.name === "AbortError"
      ? error
      : new Error("The app does not answer. Is cogsweeper serve still running?");
  }
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** Drop a request that a newer one has overtaken. That ends its process, so a quick one is let finish unread. */
export function giveUp(controller) {
  setTimeout(() => controller?.abort(), PATIENCE_MS);
}

/** Show text in a notice, or hide the notice when there is none. */
export function notify(notice, text, tone = "bad") {
  notice.textContent = text;
  notice.dataset.tone = tone;
  notice.hidden = !text;
}

export function report(notice, error) {
  if (error.name !== "AbortError")
    notify(
      notice,
      error.message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)),
    );
}
