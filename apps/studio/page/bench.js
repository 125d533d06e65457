// The font that is open, and its changes, which can be undone.
import { complain } from './activity.js';
import { remember, settings } from './settings.js';
import { fetchFonts, keep } from './store.js';
import { go } from './views.js';

/** @typedef {import('./recipe.js').Font} Font */

/** @type {Font[]} */
let versions = [];
let position = 0;
let lastGesture = '';
const changes = new EventTarget();

/** @returns {Font | undefined} */
export const openFont = () => versions[position];
/** @param {number} steps */
export const canStep = steps => position + steps in versions;

/** @param {() => void} listener */
export function onChange(listener) {
  changes.addEventListener('change', listener);
}

function announce() {
  const font = versions[position];
  remember('open', font.id);
  keep(font).catch(complain);
  changes.dispatchEvent(new Event('change'));
}

/** @param {Font} font */
function begin(font) {
  [versions, position, lastGesture] = [[font], 0, ''];
  announce();
}

/** @param {Font} font */
export function open(font) {
  begin(font);
  go('refine');
}

export async function reopen() {
  const [font] = await fetchFonts([settings.open]);
  if (font && !versions.length) begin(font);
}

/**
 * The history keeps a font as it was first drawn, and beside it the latest of its refinements.
 * @param {Font} changed
 * @param {string} gesture Changes in a row that have the same one are undone together.
 */
export function change(changed, gesture = '') {
  const earlier = versions.find(font => font.refined);
  if (!gesture || gesture !== lastGesture) position++;
  versions = [...versions.slice(0, position), { ...changed, id: (earlier ?? changed).id, refined: true }];
  lastGesture = gesture;
  announce();
}

/** @param {number} steps Negative to undo. */
export function step(steps) {
  if (!canStep(steps)) return;
  position += steps;
  lastGesture = '';
  announce();
}
