// The user's work, kept in the browser so that it survives a reload.

import { createStore, get, set } from "idb-keyval";
import { setValues, valuesOf } from "./dom.js";

/** Pages of other courses on the same site have stores of their own. */
const store = createStore(`mazetrace ${location.pathname.replace(/index\.html$/, "")}`, "work");

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function recall(name) {
  try {
    return await get(name, store);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export async function keep(name, value) {
  try {
    await set(name, value, store);
  } catch {
    byId("not-kept").hidden = false;
  }
}

/**
 * Fills a form as it was left, and from now on keeps each change.
 * @param {HTMLFormElement} form
 */
export async function keepForm(form) {
  const name = `form ${form.getAttribute("id")}`;
  setValues(form, (await recall(name)) ?? {});
  const save = () => keep(name, valuesOf(form));
  form.addEventListener("input", save);
  return save;
}
