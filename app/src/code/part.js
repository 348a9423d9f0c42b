// My code: the editor, and what is done with its text.

import { all, form, given, input, onSubmit, partsOf, setValues, valuesOf, word } from "../dom.js";
import { save } from "../download.js";
import { droppedFiles, pickedFiles, readFiles } from "../drop.js";
import { FoldedOptions } from "../folded.js";
import { offerLink, writeAddress } from "../link.js";
import { refuse } from "../refusal.js";
import { runAll } from "../run/runs.js";
import { preparePython } from "../run/sandbox.js";
import { Task } from "../task.js";
import { thoseSet } from "./drafts.js";
import { Editor } from "./editor.js";
import { LabView, keepLab } from "./lab.js";
import { ResultView } from "./result.js";
import { Shelf } from "./shelf.js";

/** The keys of `Settings` in the core, which are the command's options. */
export const SETTINGS = ["function", "position", "literal", "wall", "open", "start", "exit", "input", "answer"];
const IN_LINK = [...SETTINGS, "kind", "stdin", "first-call", "show"];
/** Each program has its own. */
const NO_OPTIONS = { ...Object.fromEntries(IN_LINK.map((name) => [name, ""])), onMaze: false };

export class CodePart {
  /** @type {Editor | null} */
  editor = null;

  /** @param {import("../explore/search.js").Search} search */
  constructor(search) {
    this.search = search;
    this.form = form("program");
    this.task = new Task("code");
    this.result = new ResultView(this.task);
    this.languages = /** @type {HTMLSelectElement} */ (this.form.elements.namedItem("language"));
    this.options = new FoldedOptions("program-options");
    this.shelf = new Shelf((program) => this.show(program));
    this.labView = new LabView();
    onSubmit(this.form, (button) => (button === "check" ? this.check() : this.run()));
    this.languages.addEventListener("answer", (event) => {
      // Choosing it in the list would open another program.
      event.preventDefault();
      this.shelf.reopenWith({ language: /** @type {CustomEvent} */ (event).detail });
    });
    this.form.addEventListener("input", ({ target }) => {
      if (/** @type {HTMLInputElement} */ (target).name in NO_OPTIONS) this.optionChanged();
    });
    input("open-source").addEventListener("change", () => this.openFiles(pickedFiles(input("open-source"))));
    byId("save-source").addEventListener("click", () => save(this.fileName, this.text));
    byId("link-to-code").addEventListener("click", () => {
      offerLink("code", { language: this.language, ...given(valuesOf(this.form), IN_LINK), source: this.text });
    });
  }

  get language() {
    return this.shelf.current.language;
  }

  get text() {
    return this.editor?.text ?? "";
  }

  /** A lab's work is handed in under the name of its starter. */
  get fileName() {
    const [usual = "", own] = [this.languages.selectedOptions[0].dataset.file, this.labView.lab?.file];
    return own?.endsWith(usual.slice(usual.indexOf("."))) ? own : usual;
  }

  get runsHere() {
    return !("elsewhere" in this.languages.selectedOptions[0].dataset);
  }

  /** @param {import("../link.js").Address} address */
  async enter({ fields, damage }) {
    if (!this.editor) {
      this.editor = new Editor(byId("editor"), {
        onChange: () => this.textChanged(),
        onPaste: () => this.task.run(() => this.task.ask({ want: "recognise", language: this.language, source: this.text })),
        onRun: () => this.run(),
      });
      // Opening the stored program would undo whatever had been typed or run by then.
      this.form.hidden = true;
      await this.shelf.restore().finally(() => (this.form.hidden = false));
    }
    if (damage) refuse("code-refusal", { message: word(damage) });
    if ("source" in fields) await this.takeLink(fields);
    writeAddress("code");
    this.result.enter();
  }

  leave() {
    this.result.leave();
  }

  /** @param {import("../link.js").Fields} fields */
  takeLink(fields) {
    const isOffered = [...this.languages.options].some(({ value }) => value === fields.language);
    const language = isOffered ? fields.language : this.language;
    return this.shelf.addFromLink({ language, text: fields.source, options: given(fields, IN_LINK) });
  }

  /** @param {import("./drafts.js").Program} program */
  show({ language, text, options, lab }) {
    this.task.stop();
    this.result.forget();
    refuse("code-refusal");
    this.labView.show(lab);
    this.prepare();
    this.editor?.open(language, text);
    setValues(this.form, { ...NO_OPTIONS, ...options });
    this.options.show();
    this.form.classList.toggle("elsewhere", !this.runsHere);
    for (const command of all(this.form, "pre[data-language]")) command.hidden = command.dataset.language !== language;
  }

  /** Python loads while the student reads and types. */
  prepare() {
    if (this.language === "python") preparePython();
  }

  textChanged() {
    this.result.compareWith(this.text);
    this.shelf.change({ text: this.text });
  }

  optionChanged() {
    const values = valuesOf(this.form);
    delete values.language;
    this.shelf.change({ options: thoseSet(values) });
  }

  /** @param {DataTransfer} dropped */
  takeDrop(dropped) {
    this.openFiles(droppedFiles(dropped));
  }

  /**
   * A program, a lab's starter or a saved run. The core reads it, so that any encoding opens as it does for the command.
   * @param {Promise<import("../drop.js").Chosen[]>} finding
   */
  openFiles(finding) {
    this.task.run(async () => {
      const files = await readFiles("code", finding);
      if (!files.length) return;
      const reply = await this.task.ask({ want: "source" }, { files });
      const { program, lab } = reply.value;
      if (lab) await keepLab({ ...lab, check: reply.files.check, file: program?.name ?? null });
      if (program) await this.shelf.add({ name: lab?.title ?? program.name, language: program.language ?? this.language, text: program.text, options: {}, lab: lab?.id });
      else if (lab) await this.shelf.reopenWith({ lab: lab.id });
      else this.showSaved(files);
    });
  }

  /** @param {import("../core.js").Attachment[]} files */
  showSaved(files) {
    this.task.run(() => this.result.show({ request: { want: "saved" }, files: files.map((file) => ({ ...file, field: "code" })) }));
  }

  run() {
    const values = valuesOf(this.form);
    return this.examine({
      want: "code",
      kind: values.kind || null,
      stdin: values.stdin || null,
      first_calls: partsOf(values["first-call"], /\n/),
      shown: partsOf(values.show, /[\s,]/),
      settings: given(values, SETTINGS),
      maze: values.onMaze ? this.search.state.maze : null,
    });
  }

  check() {
    const { lab } = this.labView;
    if (lab) this.examine({ want: "check-lab", file: lab.file }, [{ field: "check", path: "check.json", bytes: lab.check }]);
  }

  /**
   * @param {object} wish The request, without the program.
   * @param {import("../core.js").Attachment[]} files
   */
  async examine(wish, files = []) {
    if (!this.runsHere) return;
    const request = { ...wish, language: this.language, source: this.text };
    this.result.forget();
    const refusal = await this.task.run(async (signal) => {
      const journal = await runAll({ request, files }, request.language, signal, (text) => this.task.show(text));
      const line = await this.result.show({ request, files, journal }).finally(() => this.prepare());
      if (line) this.editor?.showLine(line);
      this.result.compareWith(this.text);
    });
    if (refusal?.line) this.editor?.showLine(refusal.line);
  }
}
