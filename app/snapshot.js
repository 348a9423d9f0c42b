// Starts Python once, as the page is built. A sandbox that begins from its memory is ready in a fraction of the time.

import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { FOLDER } from "./src/sandbox/folder.js";

const PROBES = join(import.meta.dirname, "../templates/probes");
const ENVIRONMENT = { MAZETRACE_FOLDER: FOLDER, PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };
/** With what students often import, since Pyodide's library is source, and compiling it is slow. */
const IMPORTS = "import collections, sys, typing; sys.path.append('/mazetrace'); import mazetrace_teller, mazetrace_page";

/** @returns {Promise<{name: string, text: string}[]>} */
export async function pythonProbes() {
  const names = (await readdir(PROBES)).filter((name) => name.endsWith(".py")).sort();
  return Promise.all(names.map(async (name) => ({ name, text: await readFile(join(PROBES, name), "utf8") })));
}

/** @returns {Promise<Uint8Array>} */
export async function snapshotOfPython() {
  // Otherwise it would keep the path of this script.
  const pyodide = await loadPyodide({ env: ENVIRONMENT, _sysExecutable: "/python", _makeSnapshot: true });
  pyodide.FS.mkdirTree("/mazetrace");
  for (const { name, text } of await pythonProbes()) pyodide.FS.writeFile(`/mazetrace/${name}`, text);
  pyodide.runPython(IMPORTS);
  return pyodide.makeMemorySnapshot();
}
