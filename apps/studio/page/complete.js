// Completing a font, drawings or a photo. Files may be dropped anywhere on the page.
import { drawing } from './activity.js';
import { open } from './bench.js';
import { button, find, input, link, make, part } from './dom.js';
import { pack } from './files.js';
import { complete } from './recipe.js';
import { go } from './views.js';

const MOST_MEGABYTES = 12; // in base64, these fill the server's largest request
const form = find('completion', HTMLFormElement);

/** @type {Map<string, File>} */
const chosen = new Map();

/** @param {File} file */
function thumbnail(file) {
  const picture = make('img', { src: URL.createObjectURL(file), alt: '' });
  picture.onload = picture.onerror = () => URL.revokeObjectURL(picture.src);
  return picture;
}

function listFiles() {
  part('file-list').replaceChildren(...[...chosen.values()].map(file =>
    make('li', {},
      file.type.startsWith('image/') ? thumbnail(file) : '',
      make('span', {}, file.name),
      link('Remove', () => {
        chosen.delete(file.name);
        listFiles();
      }))));
  button('complete').disabled = !chosen.size;
}

/** @param {Iterable<File>} files */
function add(files) {
  for (const file of files) chosen.set(file.name, file);
  listFiles();
  go('complete');
}

/** @param {import('./activity.js').Job} job */
async function submit(job) {
  const files = [...chosen.values()];
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 1e6)
    throw new Error(`The studio takes up to ${MOST_MEGABYTES} MB of files; “fontogen complete” takes more.`);
  const filled = [...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()]);
  const fields = Object.fromEntries(filled.filter(([, value]) => value));
  open(await complete(await Promise.all(files.map(pack)), fields, job));
}

/** @param {DragEvent} event */
function followDrag(event) {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  document.body.classList.toggle('dropping', event.type === 'dragover');
  if (event.type === 'drop') add(event.dataTransfer.files);
}

export function startCompleting() {
  const picker = input('files');
  picker.onchange = () => {
    add(picker.files ?? []);
    picker.value = '';
  };
  window.ondragover = window.ondragleave = window.ondrop = followDrag;
  form.onsubmit = event => {
    event.preventDefault();
    drawing.start('Completing the font', submit);
  };
}
