// The user's work, kept in the browser so that it survives a reload.

import { createStore, del, delMany, get, getMany, keys, set, update } from "idb-keyval";
import { setValues, valuesOf } from "./dom.js";

/** Pages of other courses on the same site have stores of their own. */
const PAGE = `mazetrace ${location.pathname.replace(/index\.html$/, "")}`;
const store = createStore(PAGE, "work");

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

/** @param {string} prefix */
const namesFrom = async (prefix) => (await keys(store)).filter((name) => String(name).startsWith(prefix));

/**
 * The values of all names that begin so.
 * @param {string} prefix
 * @returns {Promise<any[]>}
 */
export async function recallAll(prefix) {
  try {
    return (await getMany(await namesFrom(prefix), store)).filter(Boolean);
  } catch {
    return [];
  }
}

/**
 * Gives whether it worked, and tells the user if not.
 * @param {() => Promise<void>} write
 */
async function tryTo(write) {
  try {
    await write();
    return true;
  } catch {
    byId("not-kept").hidden = false;
    return false;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export async function keep(name, value) {
  await tryTo(() => set(name, value, store));
}

/**
 * Reads and writes in one step, so that no other tab comes between. Gives whether it worked.
 * @param {string} name
 * @param {(stored: any) => unknown} change Gives what is to be stored.
 */
export const revise = (name, change) => tryTo(() => update(name, change, store));

/** @param {string} name */
export const discard = (name) => tryTo(() => del(name, store));

/** @param {string} prefix */
export const discardAll = (prefix) => tryTo(async () => delMany(await namesFrom(prefix), store));

/**
 * What this tab alone has kept. It outlasts a reload, but not the tab.
 * @param {string} name
 * @returns {any}
 */
export function recallInTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${PAGE} ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keepInTab(name, value) {
  try {
    // If there is no room for the new value, the old one must not pass for it.
    sessionStorage.removeItem(`${PAGE} ${name}`);
    sessionStorage.setItem(`${PAGE} ${name}`, JSON.stringify(value));
  } catch {
    // A reload then opens what any tab has kept last.
  }
}

/**
 * Fills a form as it was left, and from now on keeps each change.
 * @param {HTMLFormElement} form
 * @param {(kept: import("./dom.js").Values) => import("./dom.js").Values} migrate
 */
export async function keepForm(form, migrate) {
  const name = `form ${form.getAttribute("id")}`;
  setValues(form, migrate((await recall(name)) ?? {}));
  const save = () => keep(name, valuesOf(form));
  form.addEventListener("input", save);
  return save;
}
