// Example prompts. Before the first request, some are shown in the fonts that they make.
import { drawing } from './activity.js';
import { link, make, part } from './dom.js';
import { wear } from './faces.js';
import { generate } from './recipe.js';

const SEED = 1;
const SHOWN = [
  'Elegant serif, high contrast', 'Geometric sans, bold', 'Friendly and rounded',
  'Heavy slab serif', 'Casual handwriting', 'Pixel arcade game',
  'Techno, wide, sci-fi', 'Military stencil', 'Condensed poster sans',
];
const LISTED = ['warm book serif', 'light humanist sans', 'monospace for code', 'brush script', 'blackletter'];

/** @type {Map<string, HTMLElement>} */
const unset = new Map();

/** @param {(prompt: string, seed?: number) => void} choose */
export function listExamples(choose) {
  part('suggestions').append(...LISTED.map(prompt => link(prompt, () => choose(prompt))));
  for (const prompt of SHOWN) {
    const label = make('span', { className: 'set waiting' }, prompt);
    const tile = make('button', { className: 'tile', onclick: () => choose(prompt, SEED) }, label);
    part('catalogue').append(make('li', {}, tile));
    unset.set(prompt, label);
  }
}

/** Anything that the user asks for takes its place. */
export function drawExamples() {
  if (drawing.running) return;
  drawing.start('', async job => {
    for (const [prompt, label] of unset) {
      const fields = { prompt, seed: SEED, glyphs: prompt };
      wear(label, await generate({ fields, redrawn: [] }, job));
      label.classList.remove('waiting');
      unset.delete(prompt);
    }
  });
}
