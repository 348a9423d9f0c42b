// The list of the student's programs, and which of them is in the editor. Opening one never changes another.
// A link or a file joins the list at once. An example or an empty program joins it when it is first changed.

import { control, dialog, form, input, one } from "../dom.js";
import { keepInTab, recallInTab } from "../store.js";
import { Drafts, newDraft } from "./drafts.js";
import { discardLab } from "./lab.js";
import { migrate, presentExample } from "./migrate.js";

/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {import("./drafts.js").Program} Program */

const FIRST_EXAMPLE = "solver";
const NOTES = ["from-link", "draft-copied", "draft-spared"];

export class Shelf {
  drafts = new Drafts();
  /** The one in the editor. */
  current = newDraft({ name: "", language: "", text: "", options: {} });
  /** The id of the example that it still is, which is empty for an empty program. @type {string | null} */
  example = null;

  /** @param {(program: Program) => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
    this.list = input("drafts");
    /** The names of programs that come without one. */
    this.names = /** @type {Record<string, string>} */ (this.list.dataset);
    this.nameField = input("draft-name");
    this.languages = control(form("program"), "language");
    /** @type {Record<string, string>[]} */
    this.examples = JSON.parse(byId("example-texts").textContent ?? "");
  }

  /** A reloaded tab goes on with its own program, and a new one with the latest. */
  async restore() {
    await this.drafts.restore();
    const migrated = await migrate(this.drafts, this.names.earlier, (language) => this.exampleText(FIRST_EXAMPLE, language));
    const { id, example, language } = recallInTab("draft") ?? {};
    const own = this.find(id) ?? migrated;
    if (own) this.open(own);
    else if (typeof example === "string") this.openExample(presentExample(example), language);
    else this.openLatest();
    this.listen();
  }

  listen() {
    const examples = input("example");
    this.list.addEventListener("change", () => this.choose(this.list.value));
    this.languages.addEventListener("change", () => this.chooseLanguage(this.languages.value));
    examples.addEventListener("change", () => {
      this.openExample(examples.value, this.current.language);
      examples.value = "";
    });
    byId("new-draft").addEventListener("click", () => this.openExample("", this.current.language));
    this.nameField.addEventListener("input", () => this.change({ name: this.nameField.value.trim() || this.names.new }));
    this.nameField.addEventListener("blur", () => this.draw());
    this.nameField.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      // The form would run the program.
      event.preventDefault();
      this.list.focus();
    });
    byId("remove-draft").addEventListener("click", () => {
      byId("remove-name").textContent = this.label(this.current);
      dialog("remove-dialog").showModal();
    });
    byId("remove-for-good").addEventListener("click", () => this.remove());
    window.addEventListener("focus", () => this.drafts.refresh().then(() => this.draw()));
  }

  /** @param {string} id */
  find(id) {
    return this.drafts.all.find((draft) => draft.id === id);
  }

  /**
   * @param {string} id
   * @param {string} language
   */
  exampleText(id, language) {
    return this.examples.find((each) => each.id === id)?.[language] ?? "";
  }

  /**
   * @param {Draft} draft
   * @param {string | null} example
   */
  open(draft, example = null) {
    this.current = draft;
    this.example = example;
    for (const id of NOTES) byId(id).hidden = true;
    this.languages.value = draft.language;
    this.nameField.value = draft.name;
    this.draw();
    this.onOpen(draft);
  }

  /**
   * @param {string} id
   * @param {string} language
   */
  openExample(id, language) {
    const text = this.exampleText(id, language);
    const name = text ? one(byId("example"), `[value="${id}"]`).textContent : null;
    this.open(newDraft({ name: name ?? this.names.new, language, text, options: {} }), id);
  }

  openLatest() {
    if (this.drafts.all.length) this.open(this.drafts.all[0]);
    else this.openExample(FIRST_EXAMPLE, this.languages.value);
  }

  /** @param {Program} program */
  async add(program) {
    this.open(await this.drafts.add(program));
  }

  /** @param {Omit<Program, "name">} program */
  async addFromLink(program) {
    await this.add({ ...program, name: this.names.fromLink });
    byId("from-link").hidden = false;
  }

  /** @param {string} id */
  async choose(id) {
    await this.drafts.refresh();
    const draft = this.find(id);
    if (draft) this.open(draft);
    else this.draw();
  }

  /**
   * A program keeps its language, so this opens another: the latest in that language, or else an example.
   * @param {string} language
   */
  async chooseLanguage(language) {
    await this.drafts.refresh();
    const latest = this.drafts.all.find((draft) => draft.language === language);
    if (latest && this.example !== "") this.open(latest);
    else this.openExample(this.example ?? FIRST_EXAMPLE, language);
  }

  /** @param {Partial<Program>} changes To the program in the editor. */
  async change(changes) {
    const draft = Object.assign(this.current, changes);
    this.example = null;
    byId("from-link").hidden = true;
    const isCopied = await this.drafts.save(draft);
    if (isCopied && draft === this.current) byId("draft-copied").hidden = false;
    this.draw();
  }

  /** @param {Partial<Program>} changes Those that the editor must start again for. */
  async reopenWith(changes) {
    await this.change(changes);
    this.open(this.current);
  }

  async remove() {
    const { id, lab } = this.current;
    await this.drafts.remove(this.current);
    if (lab && !this.drafts.all.some((draft) => draft.lab === lab)) discardLab(lab);
    const spared = this.find(id);
    if (spared) this.open(spared);
    else this.openLatest();
    byId("draft-spared").hidden = !spared;
  }

  /** @param {Program} program */
  label({ name, language }) {
    return `${name} · ${one(this.languages, `[value="${language}"]`)?.textContent ?? language}`;
  }

  draw() {
    const { current, example } = this;
    const { id, name, language } = current;
    // By name, so that the entries stay in their places while one is edited.
    const listed = [current, ...this.drafts.all.filter((draft) => draft.id !== id)];
    const entries = listed.map((draft) => new Option(this.label(draft), draft.id));
    entries.sort((first, second) => first.text.localeCompare(second.text, undefined, { numeric: true }));
    this.list.replaceChildren(...entries);
    this.list.value = id;
    if (document.activeElement !== this.nameField) this.nameField.value = name;
    input("remove-draft").disabled = example !== null;
    keepInTab("draft", { id, example, language });
  }
}
