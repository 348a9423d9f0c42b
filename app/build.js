// Puts the page together, once `.ci/build-app` has compiled the core into `core/` and written the notices.

import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { pythonProbes, snapshotOfPython } from "./snapshot.js";

const MAX_PAGE_BYTES = 8_000_000;
const PLAYER = ["timeline", "maze", "calls", "stack", "tree", "predict", "main"];
const REVIEW = ["marks", "kept", "desk"];
const NOTICES = "THIRD-PARTY-NOTICES.txt";
const PYTHON_NOTICE = `Pyodide, unchanged, under the Mozilla Public License 2.0. Source: https://github.com/pyodide/pyodide. The licences of its parts are in ${NOTICES}, and at the foot of index.html.`;

/** @param {string} path */
const own = (path) => join(import.meta.dirname, path);
/** @param {string} path */
const text = (path) => readFile(own(path), "utf8");
/** @param {Uint8Array | string} content */
const packed = (content) => gzipSync(content, { level: 9 }).toString("base64");

const site = process.argv[2];

/** @param {string} entry */
async function script(entry) {
  const { outputFiles } = await build({
    entryPoints: [own(`src/${entry}`)],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: "es2022",
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"/python/"' },
  });
  return outputFiles[0].text;
}

/**
 * @param {string} id
 * @param {Uint8Array | string} content
 */
const payload = (id, content) => `<script id="${id}" type="application/octet-stream">${packed(content)}</script>`;

const [core, sandbox] = [await readFile(own("core/mazetrace_bg.wasm")), await script("sandbox/worker.js")];
const whatRunsPrograms = [core, sandbox, JSON.stringify(await pythonProbes()), await text("package-lock.json")];
/** Stored results of programs count only for the build that has made them, and python.js only for its own page. */
const stamp = whatRunsPrograms.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

async function page() {
  const sheets = await Promise.all(["../templates/page.css", "../templates/player.css", "../templates/review.css", "app.css", "teach.css"].map(text));
  const styles = (await transform(sheets.join("\n"), { loader: "css", minify: true })).code;
  const player = await Promise.all(PLAYER.map((name) => text(`../templates/player/${name}.js`)));
  const review = await Promise.all(REVIEW.map((name) => text(`../templates/review/${name}.js`)));
  const scripts = [
    `<meta id="build" content="${stamp}">`,
    payload("core", core),
    payload("worker", await script("worker.js")),
    payload("sandbox", sandbox),
    payload("notices", await readFile(join(site, NOTICES))),
    `<script>${[...player, ...review].join("\n")}</script>`,
    `<script>${await script("main.js")}</script>`,
  ];
  return (await text("index.html")).replace("/* styles */", () => styles).replace("<!-- scripts -->", () => scripts.join("\n"));
}

/** One plain script, since a page that is opened from a disk can load nothing else. */
async function python() {
  const parts = {
    stamp,
    loader: packed(await script("sandbox/pyodide.js")),
    interpreter: packed(await readFile(own("node_modules/pyodide/pyodide.asm.wasm"))),
    library: packed(await readFile(own("node_modules/pyodide/python_stdlib.zip"))),
    snapshot: packed(await snapshotOfPython()),
  };
  return `// ${PYTHON_NOTICE}\nself.mazetracePython = ${JSON.stringify(parts)};\n`;
}

const html = await page();
await writeFile(join(site, "index.html"), html);
await writeFile(join(site, "python.js"), await python());
const size = Buffer.byteLength(html);
console.log(`${join(site, "index.html")}: ${(size / 1e6).toFixed(1)} MB`);
if (size > MAX_PAGE_BYTES && process.env.PROFILE !== "dev") throw new Error(`the page is over ${MAX_PAGE_BYTES} bytes`);
