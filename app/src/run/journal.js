// What each run of a student's program gave, under the key of its order.
//
// The core asks for a run and must have the answer at once, so a copy of it works in the sandbox, beside the program.
// Nothing that this copy says is shown, since the program could forge it. The page keeps only the journal, and its own
// core examines the program again from that. The journal also lets a new sandbox go on where one had to be ended.

/** @typedef {Map<string, string[]>} Journal An order may be given several times. */

/**
 * `Answer` in `src/program/run/hosted.rs`.
 * @typedef {object} Answer
 * @property {"normal" | "failed" | "time" | "output" | "stack" | "unsupported"} end
 * @property {string} events
 * @property {string} stdout
 * @property {string} stderr
 */

/** @type {(end: Answer["end"], stderr?: string) => Answer} */
export const bare = (end, stderr = "") => ({ end, events: "", stdout: "", stderr });

/**
 * Firefox has a kind of error of its own for it.
 * @param {unknown} error
 */
export const isStackOverflow = (error) => error instanceof Error && /^(RangeError: Maximum call stack|InternalError: too much recursion)/.test(String(error));

/** @type {(journal: Journal, key: string, answer: string) => void} */
export function enter(journal, key, answer) {
  journal.set(key, [...(journal.get(key) ?? []), answer]);
}

/**
 * Gives each answer once, in the order in which they came.
 * @param {Journal} journal
 * @returns {(key: string) => string | undefined}
 */
export function reader(journal) {
  const left = new Map([...journal].map(([key, answers]) => [key, answers.values()]));
  return (key) => left.get(key)?.next().value;
}
