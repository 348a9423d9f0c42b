// A refusal's question, with a preview of each answer. The answers that are in force stay in sight.

import { all, one } from "../dom.js";

/** The options that take several values. */
const REPEATABLE = ["list", "ignore-column", "batches"];

/** @typedef {Record<string, string | string[] | boolean>} Answered Values by their options. */

export class Question {
  /** @type {Answered} */
  answered = {};

  /**
   * @param {string} name The beginning of the ids of its elements.
   * @param {() => void} onChange
   */
  constructor(name, onChange) {
    this.box = byId(`${name}-question`);
    this.chips = byId(`${name}-answered`);
    this.onChange = onChange;
    this.option = "";
    one(this.box, "button").addEventListener("click", () => this.takeChoice());
  }

  /**
   * The page's word for an option, or for a value such as "all".
   * @param {string} name
   */
  word(name) {
    return this.chips.getAttribute(`data-${name}`) ?? name;
  }

  /** @param {string} value */
  shown(value) {
    return (this.option === "list" && value === "all") || (this.option === "batches" && value === "none") ? this.word(value) : value;
  }

  /**
   * Offers the choices under the refusal's message, or with none hides them.
   * @param {import("../engine.js").Refusal | null} refusal
   */
  ask(refusal) {
    const { option = "", answers = [], is_in_message: hasButtons } = refusal?.question ?? {};
    this.option = option;
    this.box.hidden = !answers.length || Boolean(hasButtons);
    if (this.box.hidden) return;
    const choice = (/** @type {typeof answers[0]} */ { value, preview }) => {
      const type = REPEATABLE.includes(option) ? "checkbox" : "radio";
      const label = document.createElement("label");
      label.append(
        Object.assign(document.createElement("input"), { type, name: `${this.box.id}-choice`, value }),
        Object.assign(document.createElement("b"), { textContent: this.shown(value) }),
        Object.assign(document.createElement("small"), { textContent: preview.join(" | ").slice(0, 200) }),
      );
      return label;
    };
    one(this.box, "[role=group]").replaceChildren(...answers.map(choice));
    byId(`${refusal?.field}-refusal`).after(this.box);
    this.box.scrollIntoView({ block: "nearest" });
  }

  takeChoice() {
    const values = all(this.box, ":checked").map((box) => /** @type {HTMLInputElement} */ (box).value);
    const earlier = this.option === "ignore-column" ? [this.answered[this.option] ?? []].flat().map(String) : [];
    if (values.length) this.answer(this.option, REPEATABLE.includes(this.option) ? [...earlier, ...values] : values[0]);
  }

  /**
   * @param {string} option
   * @param {Answered[string]} value
   */
  answer(option, value) {
    this.show({ ...this.answered, [option]: value });
    this.onChange();
  }

  /**
   * For when the file that they were about has gone.
   * @param {string[]} options
   */
  forget(options) {
    this.show(Object.fromEntries(Object.entries(this.answered).filter(([option]) => !options.includes(option))));
  }

  /** @param {Answered} answered */
  show(answered) {
    const chip = (/** @type {[string, Answered[string]]} */ [option, value]) => {
      const values = [value].flat().map((each) => (["all", "none"].includes(String(each)) && REPEATABLE.includes(option) ? this.word(String(each)) : each));
      const textContent = value === true ? this.word(option) : `${this.word(option)}: ${values.join(", ")}`;
      const button = Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent });
      button.addEventListener("click", () => {
        this.forget([option]);
        this.onChange();
      });
      return button;
    };
    this.answered = answered;
    this.ask(null);
    this.chips.replaceChildren(...Object.entries(answered).map(chip));
  }
}
