// The controls that change the open font and keep its design.
import { drawing } from './activity.js';
import { change, onChange, openFont } from './bench.js';
import { find, input, link, make, part } from './dom.js';
import { generate } from './recipe.js';

const CONTROLS = [
  { field: 'weight', label: 'Weight', min: 100, max: 900, step: 10, unit: '' },
  { field: 'width', label: 'Width', min: 50, max: 200, step: 1, unit: '%' },
  { field: 'slant', label: 'Slant', min: -20, max: 30, step: 1, unit: '°' },
  { field: 'contrast', label: 'Contrast', min: 0, max: 0.9, step: 0.01, unit: '' },
  { field: 'x_height', label: 'x-height', min: 0.5, max: 0.9, step: 0.01, unit: '' },
  { field: 'spacing', label: 'Spacing', min: -50, max: 300, step: 5, unit: '' },
];

/** @typedef {import('./recipe.js').Fields} Fields */

/**
 * What the user has set that the open font does not show yet.
 * @type {Fields}
 */
let pending = {};
/**
 * As much of that as is being drawn.
 * @type {Fields | undefined}
 */
let underway;
/** One drag, or the keys pressed on one slider, make one step to undo. */
let presses = 0, latestField = '';

/** Asks for all that is pending, in place of any request that has fallen behind. */
async function catchUp() {
  const font = openFont(), asked = pending, gesture = `${latestField} ${presses}`;
  if (!font || asked === underway || !Object.keys(asked).length) return;
  let shown = false;
  underway = asked;
  await drawing.start('Reshaping', async job => {
    const made = await generate({ ...font.recipe, fields: { ...font.recipe.fields, ...asked } }, job);
    shown = openFont() === font;
    if (shown) change(made, gesture);
  });
  if (underway !== asked) return;
  underway = undefined;
  if (shown && pending !== asked) catchUp();
  else dropPending();
}

/**
 * During a drag each request may finish, so that the letters follow the hand.
 * @param {string} field
 * @param {string | number | undefined} value
 */
function set(field, value) {
  pending = { ...pending, [field]: value };
  latestField = field;
  refresh();
  if (!underway) catchUp();
}

/**
 * Returns a function that brings the slider up to date.
 * @param {typeof CONTROLS[0]} control
 */
function addSlider({ field, label, min, max, step, unit }) {
  const range = make('input', { type: 'range', id: field, min: `${min}`, max: `${max}`, step: `${step}` });
  const output = make('output', { ariaHidden: 'true' });
  const reset = link('Reset', () => {
    range.focus();
    presses++;
    set(field, undefined);
  });
  reset.ariaLabel = `Reset ${label}`;
  range.onpointerdown = () => presses++;
  range.onpointerup = range.onkeyup = catchUp;
  range.oninput = () => set(field, range.valueAsNumber);
  const slider = make('div', { className: 'slider' }, make('label', { htmlFor: field }, label), reset, output, range);
  part('sliders').append(slider);
  return (/** @type {import('./recipe.js').Font} */ font) => {
    const chosen = { ...font.recipe.fields, ...pending }[field];
    range.value = `${chosen ?? font.info.measured?.[field] ?? 0}`;
    output.value = range.valueAsNumber.toFixed(step < 1 ? 2 : 0).replace('-', '−') + unit;
    slider.classList.toggle('unset', chosen === undefined);
  };
}

const updaters = CONTROLS.map(addSlider);

function refresh() {
  const font = openFont();
  if (!font) return;
  const fixed = Boolean(font.recipe.inputs);
  find('sliders', HTMLFieldSetElement).disabled = part('rename-part').hidden = fixed;
  part('controls-note').hidden = !fixed;
  if (!('name' in pending) && document.activeElement !== input('rename'))
    input('rename').value = font.info.family;
  for (const update of updaters) update(font);
}

/** Forgets what has been set but not yet drawn. */
export function dropPending() {
  pending = {};
  refresh();
}

export function startSliders() {
  const rename = input('rename');
  rename.onchange = () => {
    presses++;
    set('name', rename.value.trim() || undefined);
  };
  onChange(refresh);
}
