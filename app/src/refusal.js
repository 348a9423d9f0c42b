// Shows why something was refused. A message that is about a field stands beside it, with a button for each answer.

import { all } from "./dom.js";

/** Where each box stands while it is about no field. @type {WeakMap<Element, Comment>} */
const homes = new WeakMap();

/**
 * The field that stands for an option of the command.
 * @param {Element | null} owner
 * @param {string} option
 * @returns {HTMLInputElement | HTMLSelectElement | null}
 */
const fieldFor = (owner, option) => owner?.querySelector(`:is([name="${option}"], [data-option="${option}"]):enabled`) ?? null;

/**
 * A click fills the field in and submits its form. The form can do something else, by cancelling the event `answer`.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
function answerButton(field, value) {
  const label = [...(field.labels?.[0].childNodes ?? [])].find((node) => node !== field && node.textContent?.trim())?.textContent?.trim();
  const shown = field instanceof HTMLSelectElement ? [...field.options].find((option) => option.value === value)?.text : value;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: field.type === "checkbox" ? label : `${label}: ${shown}` });
  button.addEventListener("click", () => {
    if (!field.dispatchEvent(new CustomEvent("answer", { detail: value, bubbles: true, cancelable: true }))) return;
    Object.assign(field, field.type === "checkbox" ? { checked: true } : { value });
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.form?.requestSubmit();
  });
  return button;
}

/** @param {HTMLElement} box */
function clear(box) {
  if (!homes.has(box)) homes.set(box, /** @type {Comment} */ (box.parentNode?.insertBefore(new Comment(), box)));
  homes.get(box)?.after(box);
  box.hidden = true;
  box.replaceChildren();
  for (const field of all(document, `[aria-errormessage="${box.id}"]`)) {
    field.ariaInvalid = null;
    field.removeAttribute("aria-errormessage");
  }
}

/**
 * With no refusal, it hides the box.
 * @param {string} id That of the box.
 * @param {import("./core.js").Refused} [refusal]
 */
export function refuse(id, refusal) {
  const box = byId(id);
  clear(box);
  if (!refusal) return;
  const { message, output, question, options = [] } = refusal;
  const owner = box.closest("form:not(.cluster)");
  const asked = question && fieldFor(owner, question.option);
  const [field] = options.flatMap((option) => fieldFor(owner, option) ?? []);
  box.append(message);
  if (output) box.append(Object.assign(document.createElement("pre"), { textContent: output, tabIndex: 0 }));
  if (asked && question.answers.length) {
    const actions = box.appendChild(Object.assign(document.createElement("div"), { className: "actions" }));
    actions.append(...question.answers.map(({ value }) => answerButton(asked, value)));
  }
  if (field) {
    field.closest("details")?.setAttribute("open", "");
    field.ariaInvalid = "true";
    field.setAttribute("aria-errormessage", id);
    (field.closest(".drop") ?? field.closest("label"))?.after(box);
  }
  box.hidden = false;
  box.scrollIntoView({ block: "nearest" });
}
