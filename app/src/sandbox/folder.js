/** The folder that `mazetrace_host.py` is told of in the snapshot, and finds in the sandbox. */
export const FOLDER = "/workspace";
