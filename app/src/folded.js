// Options in a `details` element. One that is set stays in sight when the rest are folded away.

import { all, one } from "./dom.js";

/**
 * An option's label and its value, or null if it is not set.
 * @param {HTMLElement} label
 */
function described(label) {
  const control = /** @type {HTMLInputElement | HTMLSelectElement} */ (one(label, "[name]"));
  const words = (label.querySelector("span") ?? label).firstChild;
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    return control.checked ? `✓ ${control.nextSibling?.textContent?.trim()}` : null;
  }
  const value = control instanceof HTMLSelectElement ? control.selectedOptions[0]?.text : control.value;
  return control.value.trim() ? `${words?.textContent?.trim()}: ${value}` : null;
}

export class FoldedOptions {
  /** @param {string} id */
  constructor(id) {
    this.box = /** @type {HTMLDetailsElement} */ (byId(id));
    this.inForce = Object.assign(document.createElement("span"), { className: "in-force" });
    one(this.box, "summary").append(this.inForce);
    this.box.addEventListener("input", () => this.draw());
  }

  draw() {
    const texts = all(this.box, "label").flatMap((label) => described(label) ?? []);
    this.inForce.replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("span"), { textContent })));
  }

  /** For when a script has filled the fields in. They are unfolded if any is set. */
  show() {
    this.draw();
    this.box.open = this.inForce.hasChildNodes();
  }
}
