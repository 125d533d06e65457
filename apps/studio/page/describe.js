// The first view: a description, and the candidates that are drawn from it.
import { drawing } from './activity.js';
import { open } from './bench.js';
import { button, find, input, part, say } from './dom.js';
import { drawExamples, listExamples } from './examples.js';
import { freshSeed, generate } from './recipe.js';
import { fillRow, waitingRow } from './row.js';
import { follow, remember, settings } from './settings.js';
import { fetchFonts, keep } from './store.js';
import { go, onArrival } from './views.js';

/** @typedef {import('./recipe.js').Font} Font */

const AT_A_TIME = 4;
const list = part('candidates');

/** @type {{prompt: string, like?: Font}} */
let asked = { prompt: '' };

function arrange() {
  part('candidates-part').hidden = !list.children.length;
  part('catalogue-part').hidden = list.children.length > 0;
}

/**
 * @param {HTMLElement} row
 * @param {Font} font
 */
function show(row, font) {
  fillRow(row, font, { 'More like this': () => drawRelatives(font), Refine: () => open(font) });
  say(part('candidates-note'), font.notes.join('\n'));
}

async function drawMore(seed = freshSeed()) {
  const rows = Array.from({ length: AT_A_TIME }, waitingRow);
  const { prompt, like } = asked;
  list.append(...rows);
  arrange();
  await drawing.start('Drawing fonts', async job => {
    for (const [index, row] of rows.entries()) {
      job.step(index, rows.length);
      const fields = { prompt, seed: seed + index, quality: settings.quality };
      const font = await generate({ fields, like, redrawn: [] }, job);
      show(row, font);
      remember('shown', { ...settings.shown, candidates: [...settings.shown.candidates, font.id] });
      await keep(font);
    }
  });
  for (const row of rows) if (row.ariaHidden) row.remove();
  arrange();
}

/**
 * @param {typeof asked} request
 * @param {number} [seed]
 */
function ask(request, seed) {
  asked = request;
  input('prompt').value = request.prompt;
  remember('shown', { candidates: [], prompt: request.prompt, like: request.like?.id ?? 0 });
  list.replaceChildren();
  say(part('candidates-note'), '');
  drawMore(seed);
}

/** @param {Font} font */
export function drawRelatives(font) {
  ask({ prompt: `${font.recipe.fields.prompt ?? ''}`, like: font });
  go('describe');
  scrollTo(0, 0);
}

async function restore() {
  const { candidates, prompt, like } = settings.shown;
  asked = { prompt, like: (await fetchFonts([like]))[0] };
  input('prompt').value = prompt;
  for (const font of await fetchFonts(candidates)) show(list.appendChild(waitingRow()), font);
  arrange();
}

export async function startDescribing() {
  const sample = input('sample'), size = input('sample-size');
  const quality = find('quality', HTMLSelectElement);
  follow('text', () => {
    if (document.activeElement !== sample) sample.value = settings.text.replace(/\n/g, ' ');
  });
  size.valueAsNumber = settings.size;
  quality.value = settings.quality;
  sample.oninput = () => remember('text', sample.value);
  size.oninput = () => remember('size', size.valueAsNumber);
  quality.onchange = () => remember('quality', quality.value);
  button('more').onclick = () => drawMore();
  part('ask').onsubmit = event => {
    event.preventDefault();
    ask({ prompt: input('prompt').value.trim() });
  };
  listExamples((prompt, seed) => ask({ prompt }, seed));
  onArrival('describe', () => {
    if (list.children.length) return;
    input('prompt').focus();
    drawExamples();
  });
  await restore();
}
