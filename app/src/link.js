// The page's address: `#PART&name=value&…`. All of it is in the fragment, which no server is sent.

import { dialog, input } from "./dom.js";

/** Under what Safari, the strictest browser, takes. */
export const MAX_LINK = 60_000;

/** @typedef {Record<string, string>} Fields */

/** @returns {{part: string, fields: Fields, isTooLong: boolean}} */
export function readAddress() {
  const isTooLong = location.hash.length > MAX_LINK;
  const [part, ...rest] = location.hash.slice(1, MAX_LINK).split("&");
  return { part, fields: isTooLong ? {} : Object.fromEntries(new URLSearchParams(rest.join("&"))), isTooLong };
}

/**
 * @param {string} part
 * @param {Fields} fields
 */
function fragment(part, fields) {
  const query = new URLSearchParams(fields).toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
  return `#${part}${query && "&"}${query}`;
}

let pending = 0;

/**
 * Browsers limit how often a page may change its address, so a burst of changes is written once.
 * @param {string} part
 * @param {Fields} [fields]
 */
export function writeAddress(part, fields = {}) {
  const whole = fragment(part, fields);
  clearTimeout(pending);
  pending = window.setTimeout(() => history.replaceState(null, "", whole.length > MAX_LINK ? `#${part}` : whole), 150);
}

window.addEventListener("hashchange", () => clearTimeout(pending));

/**
 * @param {string} part
 * @param {Fields} fields
 */
export async function offerLink(part, fields) {
  const [own, field] = [fragment(part, fields), input("link-text")];
  field.hidden = own.length > MAX_LINK;
  field.value = field.hidden ? "" : location.href.split("#")[0] + own;
  byId("link-too-long").hidden = !field.hidden;
  byId("link-local").hidden = field.hidden || location.protocol !== "file:";
  byId("link-copied").hidden = true;
  dialog("link-dialog").showModal();
  if (field.hidden) return;
  field.select();
  byId("link-copied").hidden = !(await navigator.clipboard?.writeText(field.value).then(() => true, () => false));
}
