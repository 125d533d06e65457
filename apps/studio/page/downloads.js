// Taking the open font away: as a file, as a family, or as the commands that make it.
import { Activity, complain } from './activity.js';
import { call } from './api.js';
import { onChange, openFont } from './bench.js';
import { commandsFor } from './command.js';
import { button, link, make, part } from './dom.js';
import { save } from './files.js';
import { designOf } from './recipe.js';

/** @typedef {import('./recipe.js').Font} Font */

const FORMATS = [
  ['ttf', 'TrueType', 'To install anywhere'],
  ['otf', 'OpenType', 'With cubic outlines'],
  ['woff2', 'WOFF2', 'For the web'],
  ['ufo', 'UFO', 'For font editors'],
  ['fnt', 'Atlas', 'BMFont, for games'],
  ['svg', 'Glyph sheet', 'For drawing programs'],
  ['png', 'Specimen', 'A picture to share'],
  ['html', 'Proof', 'One page with the font inside'],
];
const COPIED_MS = 1500;

/**
 * A family has every weight, and takes a slant only as that of its italic.
 * @param {Font} font
 */
function familyDesign({ recipe }) {
  const { slant } = recipe.fields;
  return { ...designOf(recipe), weight: undefined, slant: Number(slant) >= 1 ? slant : undefined };
}

/**
 * @param {{id: string, title: string, detail: string}} label
 * @param {string} name The API's call.
 * @param {(font: Font) => object} fieldsOf
 */
function addDownload({ id, title, detail }, name, fieldsOf) {
  const activity = new Activity();
  const tile = make('button', { className: 'tile', id: `get-${id}` },
    make('strong', {}, title), make('small', {}, detail));
  tile.onclick = () => activity.start(`Preparing: ${title}`, async job => {
    const font = openFont();
    if (!font) return;
    const { file } = await call(name, fieldsOf(font), job);
    save(id === 'variable' ? { ...file, name: file.name.replace(/(-Regular)?\.ttf$/, '-Variable.ttf') } : file);
  });
  return part('formats').appendChild(make('li', {}, tile));
}

async function copyCommand() {
  await navigator.clipboard.writeText(part('command').textContent ?? '');
  button('copy').textContent = 'Copied';
  setTimeout(() => (button('copy').textContent = 'Copy'), COPIED_MS);
}

/** @param {Font} font */
function describe(font) {
  const { inputs, drawings = [], redrawn } = font.recipe;
  const open = !inputs && font.info.licence.includes('SIL Open Font License');
  part('licence').textContent = open ? 'Free for commercial work too, under the SIL Open Font License' : '';
  part('family-note').hidden = !redrawn.length;
  part('command').textContent = commandsFor(font);
  part('drawing-files').replaceChildren(
    drawings.length ? 'Save the drawings that it reads:' : '',
    ...drawings.map(file => link(file.name, () => save(file))));
}

export function startDownloads() {
  for (const [format, title, use] of FORMATS)
    addDownload({ id: format, title, detail: `.${format} · ${use}` }, 'export', font => ({ font: font.data, format }));
  const ofDesigns = [
    addDownload({ id: 'family', title: 'Family', detail: '.zip · Regular, bold, italics, CSS and licence' },
      'family', font => ({ ...familyDesign(font), formats: 'ttf,otf,woff2' })),
    addDownload({ id: 'variable', title: 'Variable font', detail: '.ttf · With weight and slant axes' },
      'generate', font => ({ ...familyDesign(font), variable: true, format: 'ttf' })),
  ];
  button('copy').onclick = () => copyCommand().catch(complain);
  button('to-download').onclick = () => {
    part('download').scrollIntoView();
    button('get-ttf').focus({ preventScroll: true });
  };
  onChange(() => {
    const font = openFont();
    for (const item of ofDesigns) item.hidden = Boolean(font?.recipe.inputs);
    if (font) describe(font);
  });
}
