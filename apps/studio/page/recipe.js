// A font, and the recipe that makes it again.
import { call } from './api.js';

/**
 * @typedef {import('./api.js').Watcher} Watcher
 * @typedef {import('./files.js').PackedFile} PackedFile
 * @typedef {Record<string, string | number | undefined>} Fields
 * @typedef {{glyphs: string, seed: number}} Redrawing
 *
 * @typedef {object} Recipe
 * @property {Fields} fields Of /api/generate, or with `inputs` of /api/complete.
 * @property {Font} [like]
 * @property {string[]} [inputs] The names of the files that were completed.
 * @property {PackedFile[]} [drawings] Those files, if the pen made them.
 * @property {Redrawing[]} redrawn
 *
 * @typedef {object} Font
 * @property {number} id Also when it was made.
 * @property {string} name
 * @property {string} data The file, in base64.
 * @property {string[]} notes
 * @property {Recipe} recipe
 * @property {boolean} [refined]
 * @property {{family: string, licence: string, measured: Record<string, number | null> | null,
 *             coverage: {missing: string, glyphs: number}}} info
 */

const SEED_CHOICES = 1000000;

export const freshSeed = () => Math.floor(Math.random() * SEED_CHOICES);

/**
 * @param {string} name
 * @param {object} fields
 * @param {Recipe} recipe
 * @param {Watcher} watcher
 * @returns {Promise<Font>}
 */
async function callForFont(name, fields, recipe, watcher) {
  const made = await call(name, fields, watcher);
  const ignored = made.ignored_words ? [`The model ignored these words: ${made.ignored_words}`] : [];
  const notes = [...ignored, ...made.notes];
  return { id: Date.now(), name: made.name, data: made.font, info: made.info, notes, recipe };
}

/** @param {Recipe} recipe */
export const designOf = recipe => ({ ...recipe.fields, like: recipe.like && [recipe.like.data] });

/**
 * @param {Font} font
 * @param {Redrawing} redrawing
 * @param {Watcher} watcher
 */
export async function redraw(font, redrawing, watcher) {
  const recipe = { ...font.recipe, redrawn: [...font.recipe.redrawn, redrawing] };
  const files = [{ name: 'font.ttf', data: font.data }];
  const made = recipe.inputs
    ? await callForFont('complete', { files, redraw: redrawing.glyphs, seed: redrawing.seed }, recipe, watcher)
    : await callForFont('redraw', { font: font.data, ...redrawing }, recipe, watcher);
  return { ...made, notes: font.notes };
}

/**
 * @param {Recipe} recipe
 * @param {Watcher} watcher
 */
export async function generate(recipe, watcher) {
  let font = await callForFont('generate', designOf(recipe), { ...recipe, redrawn: [] }, watcher);
  for (const redrawing of recipe.redrawn) font = await redraw(font, redrawing, watcher);
  return font;
}

/**
 * @param {PackedFile[]} files
 * @param {Fields} given
 * @param {Watcher} watcher
 */
export function complete(files, given, watcher) {
  const fields = { ...given, seed: freshSeed() };
  const recipe = { fields, inputs: files.map(file => file.name), redrawn: [] };
  return callForFont('complete', { ...fields, files }, recipe, watcher);
}

/**
 * Where the font comes from, in a few words.
 * @param {Font} font
 */
export function originOf({ recipe, refined }) {
  const { prompt, seed } = recipe.fields;
  return [
    recipe.inputs && `from ${recipe.drawings ? 'your drawings' : recipe.inputs.join(', ')}`,
    prompt && `“${prompt}”`,
    recipe.like && `like ${recipe.like.name}`,
    `seed ${seed}`,
    refined && 'refined',
  ].filter(Boolean).join(' · ');
}
