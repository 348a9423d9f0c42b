// Small helpers for the page's elements.

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const form = (id) => /** @type {HTMLFormElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const one = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const all = (parent, selector) => [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];

/**
 * @param {HTMLFormElement} owner
 * @param {string} name
 */
export const control = (owner, name) => /** @type {HTMLInputElement} */ (owner.elements.namedItem(name));

/**
 * One of the messages that the core has put into the page for the scripts.
 * @param {string} name
 */
export const word = (name) => byId("words").dataset[name] ?? name;

/**
 * Shows a text in an element, or with none hides the element.
 * @param {string} id
 * @param {string | null} [text]
 */
export function tell(id, text) {
  Object.assign(byId(id), { textContent: text ?? "", hidden: !text });
}

/** @typedef {Record<string, string | boolean>} Values */

/** @param {HTMLFormElement} owner */
const namedControls = (owner) => /** @type {HTMLInputElement[]} */ (all(owner, "[name]"));

/**
 * @param {HTMLFormElement} owner
 * @returns {Values}
 */
export function valuesOf(owner) {
  const controls = namedControls(owner).filter((each) => each.type !== "radio" || each.checked);
  return Object.fromEntries(controls.map((each) => [each.name, each.type === "checkbox" ? each.checked : each.value]));
}

/**
 * @param {HTMLFormElement} owner
 * @param {Values} values
 */
export function setValues(owner, values) {
  for (const each of namedControls(owner).filter(({ name }) => name in values)) {
    if (each.type === "checkbox") each.checked = Boolean(values[each.name]);
    else if (each.type === "radio") each.checked = each.value === values[each.name];
    else each.value = String(values[each.name]);
  }
}

/**
 * Those of the named values that are not empty.
 * @param {Values} values
 * @param {string[]} names
 */
export function given(values, names) {
  const texts = names.map((name) => [name, String(values[name] ?? "").trim()]);
  return /** @type {Record<string, string>} */ (Object.fromEntries(texts.filter(([, text]) => text)));
}

/**
 * The parts of a field's text that are not empty.
 * @param {string | boolean} text
 * @param {RegExp} separator
 */
export const partsOf = (text, separator) => String(text).split(separator).map((part) => part.trim()).filter(Boolean);

/**
 * @param {HTMLFormElement} owner
 * @param {(button: string) => void} act Gets the value of the button that was pressed.
 */
export function onSubmit(owner, act) {
  owner.addEventListener("submit", (event) => {
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    event.preventDefault();
    act(button?.value ?? "");
  });
}

/**
 * Closes the menu around an element, and gives its button the focus.
 * @param {Element} inside
 */
export function closeMenu(inside) {
  const menu = inside.closest(".menu");
  menu?.removeAttribute("open");
  menu?.querySelector("summary")?.focus({ preventScroll: true });
}

/**
 * This page has a `main` element already, so that of a report becomes the class `main`.
 * @param {string} html From the core, which has escaped every user's text in it.
 */
export function parsed(html) {
  const innerHTML = html.replace("<main>", '<div class="main">').replace("</main>", "</div>");
  return Object.assign(document.createElement("template"), { innerHTML }).content;
}

/** @param {ArrayBufferView} bytes */
export const textOf = (bytes) => new TextDecoder().decode(bytes);

export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
