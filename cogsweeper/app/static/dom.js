// Small helpers for the page's elements and its clock.

export function byId(id) {
  return document.getElementById(id);
}

/** A new element with these properties. */
export function created(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

/** Run each action when the button with its id is clicked. An action that fails, at once or later, goes to `onError`. */
export function onClicks(actionsById, onError) {
  for (const [id, action] of Object.entries(actionsById)) {
    byId(id).addEventListener("click", async () => {
      try {
        await action();
      } catch (error) {
        onError(error);
      }
    });
  }
}

/** The whole number in a field, brought within the field's `min` and `max`. */
export function wholeNumberIn(field) {
  const least = Number(field.min);
  const typed = Math.round(field.valueAsNumber) || least;
  return Math.min(Math.max(typed, least), Number(field.max));
}

export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}
