// Files as the API carries them, in base64.

/** @typedef {{name: string, data: string}} PackedFile */

/** @param {string} data */
export const bytesOf = data => Uint8Array.from(atob(data), character => character.charCodeAt(0));

/**
 * @param {File} file
 * @returns {Promise<PackedFile>}
 */
export function pack(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: `${reader.result}`.split(',')[1] ?? '' });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

const TIME_TO_SAVE_MS = 60000;

/** @param {PackedFile} file */
export function save({ name, data }) {
  const href = URL.createObjectURL(new Blob([bytesOf(data)], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE_MS);
}
