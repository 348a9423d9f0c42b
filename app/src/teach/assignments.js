// What is kept of each assignment that is marked here. Nothing of one applies to another.

import { isSameFile } from "../drop.js";
import { discard, discardAll, keep, recall, recallAll } from "../store.js";

/** @typedef {import("../core.js").Attachment} Attachment */

/**
 * @typedef {object} Assignment
 * @property {string} id Later ones sort later.
 * @property {string} name
 * @property {number | null} points
 * @property {import("../explore/maze.js").Maze | null} maze What the answers are about, if there is no set of sheets.
 * @property {import("./question.js").Question["answered"]} answered
 * @property {string[]} reviews The beginnings of the names under which the review keeps its decisions.
 * @property {Making | null} [made] Set if its set was made here.
 */

/**
 * With the files of the field `made`, all that is needed to make a set again for printing.
 * @typedef {{lang: string, request: Record<string, any>, lines: string[]}} Making
 */

/** @typedef {Record<string, Attachment[]>} Files By their fields. */

/** Tells the other tabs the id of an assignment that has changed. They would write over it with what they had. */
export const changes = new BroadcastChannel("mazetrace assignments");

export const FIELDS = ["set", "answers", "gradebook", "merge", "made"];

/** @returns {Assignment} */
export const newAssignment = () => ({ id: String(Date.now()), name: "", points: null, maze: null, answered: {}, reviews: [] });

/** @param {Assignment} assignment */
export const keepAssignment = (assignment) => keep(`assignment ${assignment.id}`, assignment);

/**
 * @param {Assignment} assignment
 * @param {string} field
 * @returns {Promise<Attachment[]>}
 */
export const filesOf = async ({ id }, field) => (await recall(`files ${field} ${id}`)) ?? [];

/**
 * @param {Assignment} assignment
 * @param {string} field
 * @param {Attachment[]} files
 */
export const keepFiles = ({ id }, field, files) => keep(`files ${field} ${id}`, files);

/**
 * An earlier version kept one assignment, under names with no id.
 * @param {Assignment["maze"]} maze The one in Explore.
 */
async function takeOverEarlierWork(maze) {
  const [form, ...files] = await Promise.all(["form marking", ...FIELDS.map((field) => `files ${field}`)].map(recall));
  if (files.some((each) => each?.length)) {
    const assignment = {
      ...newAssignment(),
      id: "0",
      name: files[0]?.[0]?.path ?? "",
      points: form?.points ? Number(form.points) : null,
      maze: form?.onMaze ? maze : null,
      answered: /** @type {Assignment["answered"]} */ (form?.column?.trim() ? { column: form.column.trim() } : {}),
    };
    await Promise.all([keepAssignment(assignment), ...FIELDS.map((field, nth) => keepFiles(assignment, field, files[nth] ?? []))]);
    const kept = await Promise.all(FIELDS.map((field) => recall(`files ${field} 0`)));
    if (!kept.every(Boolean)) return;
  }
  await Promise.all(["form marking", ...FIELDS.map((field) => `files ${field}`)].map(discard));
}

/** An earlier version kept the latest sheets apart from any assignment. */
async function takeOverEarlierSheets() {
  const earlier = await recall("sheets");
  if (!earlier) return;
  const { lang, name, request, roster, reply } = earlier;
  const set = [{ field: "set", path: name, bytes: reply.files.zip }];
  const assignment = (await withSameSet(await recallAll("assignment "), set)) ?? { ...newAssignment(), id: "1", name };
  await Promise.all([keepFiles(assignment, "set", set), keepFiles(assignment, "made", roster)]);
  await keepAssignment({ ...assignment, made: { lang, request, lines: [reply.value].flat() } });
  if ((await recall(`assignment ${assignment.id}`))?.made && (await filesOf(assignment, "set")).length) await discard("sheets");
}

/**
 * The newest first.
 * @param {Assignment["maze"]} maze
 * @returns {Promise<Assignment[]>}
 */
export async function allAssignments(maze) {
  await takeOverEarlierWork(maze);
  await takeOverEarlierSheets();
  return (await recallAll("assignment ")).sort((one, other) => Number(other.id) - Number(one.id));
}

/**
 * @param {Assignment[]} assignments
 * @param {Attachment[]} set
 */
export async function withSameSet(assignments, set) {
  for (const assignment of assignments) {
    const own = await filesOf(assignment, "set");
    if (own.length === set.length && own.every((file, nth) => isSameFile(file, set[nth]))) return assignment;
  }
  return null;
}

/** @param {Assignment} assignment */
export async function removeAssignment({ id, reviews }) {
  await Promise.all([`assignment ${id}`, ...FIELDS.map((field) => `files ${field} ${id}`)].map(discard));
  await discardAll(`judged ${id} `);
  try {
    for (const name of Object.keys(localStorage).filter((name) => reviews.some((prefix) => name.startsWith(prefix)))) localStorage.removeItem(name);
  } catch {
    // Nothing could be stored there either.
  }
}
