// The view of one font: its proofs, and undoing.
import { canStep, onChange, openFont, reopen, step } from './bench.js';
import { drawRelatives } from './describe.js';
import { button, find, make, part, say } from './dom.js';
import { startDownloads } from './downloads.js';
import { wear } from './faces.js';
import { startGlyphs } from './glyphs.js';
import { originOf } from './recipe.js';
import { follow, remember, sampleLine, settings } from './settings.js';
import { dropPending, startSliders } from './sliders.js';
import { currentView } from './views.js';

const SIZES = [72, 48, 36, 24, 18, 14, 12];
const PARAGRAPH =
  'A typeface is a set of small agreements. The n tells the m how to stand, the o lends its curve to ' +
  'the b, d and q, and the white between them keeps time. Judge it in a paragraph: does the line ' +
  'hold an even grey? Then try the awkward cases: “fjord”, AVOWAL, a naïve café in Łódź, or ' +
  '£1,234.50 (plus 6–9%) by 7:48.';

function startProofs() {
  const tester = find('tester', HTMLTextAreaElement);
  const lines = SIZES.map(size => {
    const line = make('span', { className: 'set' });
    line.style.fontSize = `${size}px`;
    part('waterfall').append(make('p', {}, make('small', {}, `${size}`), line));
    return line;
  });
  tester.oninput = () => remember('text', tester.value);
  follow('text', () => {
    if (tester.value !== settings.text) tester.value = settings.text;
    for (const line of lines) line.textContent = sampleLine();
  });
  const paragraphs = [...part('bench').querySelectorAll('textarea')].filter(area => area !== tester);
  for (const area of paragraphs) {
    area.value = PARAGRAPH;
    area.oninput = () => {
      for (const other of paragraphs) if (other !== area) other.value = area.value;
    };
  }
}

function refresh() {
  const font = openFont();
  if (!font) return;
  part('refine-empty').hidden = true;
  part('bench').hidden = false;
  wear(part('bench'), font);
  part('font-name').textContent = font.name;
  part('font-origin').textContent = originOf(font);
  say(part('font-notes'), font.notes.join('\n'));
  button('undo').disabled = !canStep(-1);
  button('redo').disabled = !canStep(1);
  button('relatives').onclick = () => drawRelatives(font);
}

/** @param {number} steps */
function travel(steps) {
  dropPending();
  step(steps);
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const typing = document.activeElement?.matches('textarea, input:not([type=range]), dialog *');
  if (currentView() !== 'refine' || typing || !(event.ctrlKey || event.metaKey)) return;
  if (event.key.toLowerCase() !== 'z') return;
  event.preventDefault();
  travel(event.shiftKey ? 1 : -1);
}

export async function startRefining() {
  startProofs();
  startSliders();
  startGlyphs();
  startDownloads();
  onChange(refresh);
  button('undo').onclick = () => travel(-1);
  button('redo').onclick = () => travel(1);
  addEventListener('keydown', undoByKey);
  await reopen();
}
