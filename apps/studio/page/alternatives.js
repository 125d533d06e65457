// A dialog with other drawings of one glyph.
import { drawing } from './activity.js';
import { change, openFont } from './bench.js';
import { button, find, make, part } from './dom.js';
import { wear } from './faces.js';
import { freshSeed, redraw } from './recipe.js';

const AT_A_TIME = 7;
const dialog = find('alternatives', HTMLDialogElement), notices = part('notices');

/**
 * Between letters of its own kind, which show whether it belongs.
 * @param {string} glyph
 */
function inContext(glyph) {
  const [before, after] = /\p{Lu}/u.test(glyph) ? ['HO', 'NE'] : /\d/.test(glyph) ? ['10', '48'] : ['no', 'un'];
  return before + glyph + after;
}

/**
 * @param {string} glyph
 * @param {string} caption
 */
function addChoice(glyph, caption) {
  const tile = make('button', { className: 'tile waiting', disabled: true },
    make('span', { className: 'set large' }, glyph),
    make('span', { className: 'set' }, inContext(glyph)),
    make('small', {}, caption));
  part('choices').append(make('li', {}, tile));
  return tile;
}

/**
 * @param {HTMLButtonElement} tile
 * @param {import('./recipe.js').Font} font
 */
function offer(tile, font) {
  wear(tile, font);
  tile.disabled = false;
  tile.classList.remove('waiting');
  tile.onclick = () => {
    if (font !== openFont()) change(font);
    dialog.close();
  };
}

/** @param {string} glyph */
function drawChoices(glyph) {
  const font = openFont(), seed = freshSeed();
  if (!font) return;
  part('choices').replaceChildren();
  offer(addChoice(glyph, 'As it is'), font);
  const tiles = Array.from({ length: AT_A_TIME }, (_, index) => addChoice(glyph, `Seed ${seed + index}`));
  drawing.start('Drawing alternatives', async job => {
    for (const [index, tile] of tiles.entries()) {
      job.step(index, tiles.length);
      offer(tile, await redraw(font, { glyphs: glyph, seed: seed + index }, job));
    }
  }).then(() => {
    for (const tile of tiles) tile.hidden = tile.disabled;
  });
}

/** @param {string} glyph */
export function offerAlternatives(glyph) {
  part('alternatives-title').textContent = `Alternatives for ${glyph}`;
  button('other-alternatives').onclick = () => drawChoices(glyph);
  dialog.append(notices); // the rest of the page is inert meanwhile
  dialog.showModal();
  drawChoices(glyph);
  dialog.querySelector('li')?.querySelector('button')?.focus();
}

dialog.onclose = () => {
  drawing.cancel();
  document.body.append(notices);
};
