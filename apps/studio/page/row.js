// A font in a list: its name above a line of the user's text.
import { open } from './bench.js';
import { link, make } from './dom.js';
import { wear } from './faces.js';
import { originOf } from './recipe.js';
import { follow, sampleLine, settings } from './settings.js';

follow('text', () => {
  for (const line of document.querySelectorAll('.row .set')) line.textContent = sampleLine();
});
follow('size', () => document.body.style.setProperty('--sample-size', `${settings.size}px`));

export const waitingRow = () =>
  make('li', { className: 'row', ariaHidden: 'true' },
    make('header', {}, make('span', {}, 'Drawing…')),
    make('div', { className: 'set waiting' }, sampleLine()));

/**
 * @param {HTMLElement} row It must be in the page.
 * @param {import('./recipe.js').Font} font
 * @param {Record<string, () => void>} actions By their labels.
 */
export function fillRow(row, font, actions) {
  row.ariaHidden = null;
  row.replaceChildren(
    make('header', {},
      make('h3', {}, font.name),
      make('span', {}, originOf(font)),
      ...Object.entries(actions).map(([label, act]) => link(label, act))),
    make('button', { className: 'set', title: `Open ${font.name}`, onclick: () => open(font) },
      sampleLine()));
  wear(row, font);
}
