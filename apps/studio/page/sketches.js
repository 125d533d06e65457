// The letters that have been drawn: choosing among them, and making a font of them.
import { drawing } from './activity.js';
import { open } from './bench.js';
import { filledShapes } from './board.js';
import { button, input, make, part, shape } from './dom.js';
import { contoursOf, svgOf } from './path.js';
import { complete } from './recipe.js';
import { follow, remember, settings } from './settings.js';

const TELLING = 'HOnoa'; // these show the most of a style

/** The closed contours of each letter that has any. */
export function finishedLetters() {
  return Object.entries(settings.drawings)
    .map(([letter, path]) => ({ letter, path: contoursOf(path).closed.flat() }))
    .filter(({ path }) => path.length);
}

function listLetters() {
  const finished = finishedLetters();
  const letters = new Set([...TELLING, ...finished.map(({ letter }) => letter), settings.letter]);
  part('letters').replaceChildren(...[...letters].map(letter => {
    const path = finished.find(drawn => drawn.letter === letter)?.path;
    const face = path && shape('svg', { viewBox: '-200 -850 1100 1100' },
      shape('g', { transform: 'scale(1 -1)' }, ...filledShapes(path, '')));
    return make('button', {
      ariaLabel: letter,
      ariaPressed: `${letter === settings.letter}`,
      onclick: () => remember('letter', letter),
    }, face ?? letter);
  }));
  button('pen-font').disabled = !finished.length;
}

/** @param {string} letter */
const fileNameOf = letter => `uni${letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}.svg`;

/** @param {import('./activity.js').Job} job */
async function makeFont(job) {
  const drawings = finishedLetters().map(({ letter, path }) => ({ name: fileNameOf(letter), data: btoa(svgOf(path)) }));
  const font = await complete(drawings, { prompt: settings.penPrompt || undefined }, job);
  open({ ...font, recipe: { ...font.recipe, drawings } });
}

export function startSketches() {
  const other = input('other-letter'), prompt = input('pen-prompt');
  other.oninput = event => {
    if (event instanceof InputEvent && event.isComposing) return;
    if (other.value.trim()) remember('letter', other.value);
    other.value = '';
  };
  prompt.value = settings.penPrompt;
  prompt.onchange = () => remember('penPrompt', prompt.value.trim());
  button('pen-font').onclick = () => drawing.start('Drawing the other letters', makeFont);
  follow('drawings', listLetters);
  follow('letter', listLetters);
}
