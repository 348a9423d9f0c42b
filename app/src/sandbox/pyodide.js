// Goes into python.js, and gives the sandbox a way to start Pyodide.

import { loadPyodide } from "pyodide";
// @ts-expect-error It has no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";

/** @param {Record<string, string>} env */
const load = (env) => loadPyodide({ indexURL: "/python/", createPyodideModule, env, lockFileContents: JSON.stringify({ ...lock, packages: {} }) });

Object.assign(globalThis, { mazetraceLoadPyodide: load });
