// Keeps what a form's fields hold as part of the user's work.

const isTickBox = (field) => ["checkbox", "radio"].includes(field.type);
const propertyOf = (field) => (isTickBox(field) ? "checked" : "value");

/** Tick boxes that share a name are told apart by their values. */
function keyOf(field) {
  return isTickBox(field) && field.hasAttribute("value") ? `${field.name}=${field.value}` : field.name;
}

function fieldsOf(form) {
  return [...form.querySelectorAll(":is(input, select, textarea)[name]:not([type=file])")];
}

/**
 * Keep a form's named fields under `key`. Call it after adding any listener that changes one field to suit another.
 * Returns a function that stores them, for when a script has changed one.
 */
export function bindForm(form, work, key) {
  function save() {
    const entries = fieldsOf(form).map((field) => [keyOf(field), field[propertyOf(field)]]);
    work.set({ [key]: Object.fromEntries(entries) });
  }

  function restore() {
    const kept = work.value[key] ?? {};
    for (const field of fieldsOf(form)) {
      if (keyOf(field) in kept) field[propertyOf(field)] = kept[keyOf(field)];
    }
  }

  form.addEventListener("input", save);
  work.watch((records) => {
    if (key in records) restore();
  });
  restore();
  return save;
}
