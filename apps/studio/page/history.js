// The view of every font that was made, newest first.
import { complain } from './activity.js';
import { drawRelatives } from './describe.js';
import { button, part } from './dom.js';
import { fillRow, waitingRow } from './row.js';
import { discard, discardAll, fetchFonts, newestFirst } from './store.js';
import { onArrival } from './views.js';

const AT_A_TIME = 20;
let shown = AT_A_TIME;

async function refresh() {
  const ids = await newestFirst(), fonts = await fetchFonts(ids.slice(0, shown));
  const list = part('history');
  part('history-empty').hidden = ids.length > 0;
  part('history-part').hidden = !ids.length;
  part('history-count').textContent = `${ids.length} ${ids.length === 1 ? 'font' : 'fonts'}, kept in this browser`;
  button('older').hidden = ids.length <= shown;
  list.replaceChildren();
  for (const font of fonts)
    fillRow(list.appendChild(waitingRow()), font, {
      'More like this': () => drawRelatives(font),
      Remove: () => discard(font.id).then(refresh).catch(complain),
    });
}

/** @param {number} count */
function show(count) {
  shown = count;
  refresh().catch(complain);
}

export function startHistory() {
  onArrival('history', () => show(AT_A_TIME));
  button('older').onclick = () => show(shown + AT_A_TIME);
  button('forget').onclick = () => {
    if (confirm('Remove every font from the history? This cannot be undone.'))
      discardAll().then(refresh).catch(complain);
  };
}
