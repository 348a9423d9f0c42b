// Asks the core for worksheets, a quiz or a lab. The teacher's program, if there is one, runs in the sandbox first.

import { runAll } from "../run/runs.js";

/**
 * @param {Pick<import("./assignments.js").Making, "lang" | "request">} making
 * @param {import("../core.js").Attachment[]} files
 * @param {import("../task.js").Task} task
 * @param {AbortSignal} signal
 */
export async function make({ lang, request }, files, task, signal) {
  const subject = request.subject ?? request.quiz?.subject;
  if (!subject) return task.ask(request, { lang, files });
  const isPython = subject.bundled ? subject.language === "python" : files.some(({ field, path }) => field === "solution" && /\.py$/i.test(path));
  const rehearsal = { lang, request: { ...request, is_rehearsal: true }, files };
  const journal = await runAll(rehearsal, isPython ? "python" : null, signal, (text) => task.show(text));
  return task.ask(request, { lang, files, journal });
}
