// Goes into python.js, and gives the sandbox a way to start Pyodide.

import { loadPyodide } from "pyodide";
// @ts-expect-error It has no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";

/** @param {Parameters<typeof loadPyodide>[0]} options */
const load = (options) => loadPyodide({ ...options, indexURL: "/python/", createPyodideModule, lockFileContents: JSON.stringify({ ...lock, packages: {} }) });

Object.assign(globalThis, { mazetraceLoadPyodide: load });
