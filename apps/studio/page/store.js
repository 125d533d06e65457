// The history: every font that was made, in the browser's own database, by rising id.

/** @typedef {import('./recipe.js').Font} Font */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(`The history is out of order: ${request.error}`));
  });
}

const opening = indexedDB.open('fontogen');
opening.onupgradeneeded = () => opening.result.createObjectStore('fonts', { keyPath: 'id' });
const database = outcome(opening);

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(fonts: IDBObjectStore) => IDBRequest<T>} act
 */
async function withFonts(mode, act) {
  return outcome(act((await database).transaction('fonts', mode).objectStore('fonts')));
}

/** @param {Font} font */
export const keep = font => withFonts('readwrite', fonts => fonts.put(font));
/** @param {number} id */
export const discard = id => withFonts('readwrite', fonts => fonts.delete(id));
export const discardAll = () => withFonts('readwrite', fonts => fonts.clear());

/**
 * Those of the fonts that are still there.
 * @param {number[]} ids
 * @returns {Promise<Font[]>}
 */
export async function fetchFonts(ids) {
  const found = await Promise.all(ids.map(id => withFonts('readonly', fonts => fonts.get(id))));
  return found.filter(Boolean);
}

export async function newestFirst() {
  return (await withFonts('readonly', fonts => fonts.getAllKeys())).map(Number).reverse();
}
