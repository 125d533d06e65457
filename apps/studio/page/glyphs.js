// The glyph grid. It is one stop for Tab, and the arrow keys move within it.
import { offerAlternatives } from './alternatives.js';
import { onChange, openFont } from './bench.js';
import { GROUPS } from './characters.js';
import { make, part } from './dom.js';

/** @type {HTMLButtonElement[]} */
const cells = [];

/** @param {HTMLElement} cell */
const middleOf = cell => cell.offsetLeft + cell.offsetWidth / 2;

/**
 * @param {HTMLButtonElement} from
 * @param {string} key
 */
function neighbour(from, key) {
  const shown = cells.filter(cell => !cell.hidden), index = shown.indexOf(from);
  const before = shown.slice(0, index).reverse(), after = shown.slice(index + 1);
  const inColumn = (/** @type {HTMLElement} */ cell) => Math.abs(middleOf(cell) - middleOf(from)) < 2;
  return {
    ArrowLeft: before[0],
    ArrowRight: after[0],
    ArrowUp: before.find(inColumn),
    ArrowDown: after.find(inColumn),
    Home: shown[0],
    End: shown[shown.length - 1],
  }[key];
}

/** @param {HTMLElement | undefined} stop */
function makeTabStop(stop) {
  for (const cell of cells) cell.tabIndex = cell === stop ? 0 : -1;
}

/** @param {string} character */
function cellFor(character) {
  const cell = make('button', { className: 'tile set', value: character }, character);
  cell.onclick = () => offerAlternatives(character.normalize('NFD')[0]); // accents follow their letter
  cell.onfocus = () => makeTabStop(cell);
  cell.onkeydown = event => {
    const next = neighbour(cell, event.key);
    if (next) event.preventDefault();
    next?.focus();
  };
  cells.push(cell);
  return cell;
}

function refresh() {
  const font = openFont();
  if (!font) return;
  for (const cell of cells) {
    cell.hidden = font.info.coverage.missing.includes(cell.value);
    cell.classList.toggle('chosen', font.recipe.redrawn.some(({ glyphs }) => glyphs === cell.value));
  }
}

export function startGlyphs() {
  for (const [name, characters] of Object.entries(GROUPS))
    part('glyphs').append(
      make('h3', {}, name),
      make('div', { className: 'glyph-group' }, ...[...characters].map(cellFor)));
  makeTabStop(cells[0]);
  onChange(refresh);
}
