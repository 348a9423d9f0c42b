// The large parts of the page, which `build.js` stores compressed and in Base64.

/** Tells this build of the page from any other. */
export const BUILD = byId("build").getAttribute("content") ?? "";

/** @param {string} base64 */
function decoded(base64) {
  const native = /** @type {{fromBase64?: (text: string) => Uint8Array<ArrayBuffer>}} */ (Uint8Array).fromBase64;
  if (native) return native(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** @param {string} base64 */
export function unpacked(base64) {
  return new Response(new Blob([decoded(base64)]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @type {Map<string, Promise<ArrayBuffer>>} */
const known = new Map();

/** @param {"core" | "worker" | "sandbox" | "notices"} id */
export function payload(id) {
  const bytes = known.get(id) ?? unpacked(byId(id).textContent ?? "");
  known.set(id, bytes);
  return bytes;
}
