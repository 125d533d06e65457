// Loading fonts into the page, and letting go of those that nothing shows any more.
import { bytesOf } from './files.js';

/** @type {Map<HTMLElement, FontFace>} */
const worn = new Map();
let loaded = 0;

/**
 * Sets all text of the class `set` within the element, which must be in the page, in this font.
 * @param {HTMLElement} element
 * @param {{data: string}} font
 */
export function wear(element, font) {
  for (const [wearer, face] of worn)
    if (wearer === element || !wearer.isConnected) {
      document.fonts.delete(face);
      worn.delete(wearer);
    }
  const face = new FontFace(`face-${++loaded}`, bytesOf(font.data));
  document.fonts.add(face);
  worn.set(element, face);
  element.style.setProperty('--face', `${face.family}, var(--sans)`);
}
