// The list of assignments, and which of them is open.

import { input } from "../dom.js";
import { keepInTab, recallInTab } from "../store.js";
import { FIELDS, allAssignments, changes, filesOf, keepAssignment, keepFiles, newAssignment, removeAssignment } from "./assignments.js";

/** @typedef {import("./assignments.js").Assignment} Assignment */
/** @typedef {import("./assignments.js").Files} Files */

export class Course {
  /** @type {Assignment[]} */
  assignments = [];
  current = newAssignment();
  /** Those of the one that is open. @type {Files} */
  files = Object.fromEntries(FIELDS.map((field) => [field, []]));

  /** @param {() => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
    this.list = /** @type {HTMLSelectElement} */ (byId("assignments"));
    this.nameField = input("assignment-name");
    changes.addEventListener("message", ({ data: id }) => this.takeOtherTab(id));
    this.list.addEventListener("change", () => this.open(this.assignments.find(({ id }) => id === this.list.value)));
    this.nameField.addEventListener("input", () => this.change({ name: this.nameField.value.trim() }));
    byId("new-assignment").addEventListener("click", () => this.open().then(() => this.nameField.focus()));
    byId("remove-assignment").addEventListener("click", () => confirm(byId("remove-assignment").dataset.confirm) && this.remove([this.current]));
  }

  /** Whether it is known what the answers are about. */
  get isSet() {
    return this.files.set.length > 0 || Boolean(this.current.maze);
  }

  /**
   * What a download of the open one is called.
   * @param {string} ending
   */
  fileName(ending) {
    return (this.current.name.replace(/\.zip$/i, "").replace(/[\s\\/:*?"<>|]+/g, "-") || "mazetrace") + ending;
  }

  /** @param {Assignment["maze"]} maze The one in Explore. */
  async restore(maze) {
    this.assignments = await allAssignments(maze);
    await this.open(this.assignments.find(({ id }) => id === recallInTab("assignment")) ?? this.assignments[0]);
  }

  /** @param {string} changedId */
  async takeOtherTab(changedId) {
    const stored = await allAssignments(null);
    const isOpen = (/** @type {Assignment} */ { id }) => id === this.current.id;
    this.assignments = stored.map((each) => (isOpen(each) && each.id !== changedId ? this.current : each));
    if (changedId === this.current.id) await this.open(stored.find(isOpen) ?? stored[0]);
    else this.draw();
  }

  /** @param {Assignment} assignment */
  async open(assignment = newAssignment()) {
    const files = await Promise.all(FIELDS.map(async (field) => [field, await filesOf(assignment, field)]));
    this.current = assignment;
    this.files = Object.fromEntries(files);
    this.nameField.value = assignment.name;
    keepInTab("assignment", assignment.id);
    this.draw();
    this.onOpen();
  }

  /**
   * Changes the one that is open, and keeps it.
   * @param {Partial<Assignment>} changed
   * @param {Files} files
   */
  change(changed, files = {}) {
    const assignment = Object.assign(this.current, changed);
    Object.assign(this.files, files);
    if (!this.assignments.includes(assignment)) this.assignments.unshift(assignment);
    const writing = Object.entries(files).map(([field, own]) => keepFiles(assignment, field, own));
    Promise.all([...writing, keepAssignment(assignment)]).then(() => changes.postMessage(assignment.id));
    this.draw();
  }

  /**
   * Gives the open one a name that no other has, unless the teacher has named it.
   * @param {string} name
   */
  suggestName(name) {
    let free = name;
    for (let number = 2; this.assignments.some((each) => each.name === free); number++) free = `${name} (${number})`;
    this.current.name ||= free;
  }

  /** @param {Assignment[]} gone */
  async remove(gone) {
    await Promise.all(gone.map(removeAssignment));
    gone.forEach(({ id }) => changes.postMessage(id));
    this.assignments = this.assignments.filter(({ id }) => !gone.some((each) => each.id === id));
    await this.open(this.assignments[0]);
  }

  async forget() {
    await this.remove([this.current, ...(await allAssignments(null))]);
  }

  draw() {
    const { current, list } = this;
    const all = this.assignments.includes(current) ? this.assignments : [current, ...this.assignments];
    list.replaceChildren(...all.map(({ id, name }) => new Option(name || list.dataset.unnamed, id, false, id === current.id)));
    if (this.nameField.value.trim() !== current.name) this.nameField.value = current.name;
    for (const id of ["save-assignment", "remove-assignment"]) input(id).disabled = !this.assignments.includes(current);
  }
}
