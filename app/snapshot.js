// Starts Python once, as the page is built. A sandbox that begins from its memory is ready in a fraction of the time.

import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { FOLDER } from "./src/sandbox/python.js";

const PROBES = join(import.meta.dirname, "../templates/probes");
const ENVIRONMENT = { MAZETRACE_FOLDER: FOLDER, PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };
/** Pyodide's library is source, and compiling it is slow. `mazetrace_page` opens a file, which no snapshot can keep. */
const IMPORTS = `
import sys, collections, traceback, typing
sys.path.append("/mazetrace")
import mazetrace_host, mazetrace_teller
sys.path.pop()
`;

/** @returns {Promise<Uint8Array>} */
export async function snapshotOfPython() {
  const pyodide = await loadPyodide({ env: ENVIRONMENT, _sysExecutable: "/python", _makeSnapshot: true });
  pyodide.FS.mkdirTree("/mazetrace");
  for (const name of await readdir(PROBES)) {
    if (name.endsWith(".py")) pyodide.FS.writeFile(`/mazetrace/${name}`, await readFile(join(PROBES, name)));
  }
  pyodide.runPython(IMPORTS);
  return pyodide.makeMemorySnapshot();
}
