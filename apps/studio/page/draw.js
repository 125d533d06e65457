// The drawing view: it joins the pen, the board and the model's suggestions.
import { Activity } from './activity.js';
import { call } from './api.js';
import { canvas, locate, paint, paintGuides } from './board.js';
import { button, part } from './dom.js';
import { CAP_HEIGHT, contoursOf, distance, nodesOf } from './path.js';
import { Pen } from './pen.js';
import { follow, remember, settings } from './settings.js';
import { finishedLetters, startSketches } from './sketches.js';
import { currentView, onArrival } from './views.js';

/** @typedef {import('./path.js').Point} Point */

const SUGGESTIONS = 3;
const REACH_PIXELS = 9; // within which a click means a node, and before which a press is no drag
const STEP = 10, LONG_STEP = 50; // of the arrow keys, in font units
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const advising = new Activity();
let pen = new Pen([]);
/** @type {import('./board.js').Advice | undefined} */
let advice;
/** @type {Point | undefined} */
let cursor;
/** Why there is no advice. */
let trouble = '';
/**
 * Keys that were pressed before the advice that they answer had come.
 * @type {(() => void)[]}
 */
let early = [];

const bestSegment = () => advice?.segments[0].path ?? [];

function stateInWords() {
  const [next] = nodesOf(bestSegment());
  if (cursor) return `The pen is at ${cursor.join(', ')}.`;
  if (!pen.path.length) return `Click where the outline of the ${settings.letter} begins.`;
  if (!advice) return trouble ? `No suggestions: ${trouble}` : '\u00a0';
  if (!next) return `The model takes this ${settings.letter} to be finished.`;
  return `The model suggests ${next.map(Math.round).join(', ')} next.`;
}

function repaint() {
  paint(pen, advice, cursor);
  part('pen-state').textContent = stateInWords();
  button('pen-undo').disabled = !pen.path.length && !pen.earlier.length;
  button('pen-clear').disabled = !pen.path.length;
  button('accept').disabled = button('finish').disabled = advice ? !bestSegment().length : !pen.path.length;
}

function question() {
  const others = finishedLetters().filter(({ letter }) => letter !== settings.letter);
  return {
    glyph: settings.letter,
    path: pen.path,
    glyphs: Object.fromEntries(others.map(({ letter, path }) => [letter, { path }])),
    cap_height: CAP_HEIGHT,
    prompt: settings.penPrompt,
    count: SUGGESTIONS,
  };
}

function askForAdvice() {
  advising.cancel();
  [advice, trouble] = [undefined, ''];
  repaint();
  if (currentView() !== 'draw' || !pen.path.length) return;
  advising.start('', async job => {
    try {
      advice = await call('suggest', question(), job);
      if (!bestSegment().length) advice?.segments.splice(1); // a finished letter needs no more points
    } catch (error) {
      if (job.signal.aborted) return;
      trouble = error instanceof Error ? error.message : '';
    }
    repaint();
    while (advice && early.length) early.shift()?.();
  });
}

function commit() {
  remember('drawings', { ...settings.drawings, [settings.letter]: pen.path });
  askForAdvice();
}

/** @param {() => void} act */
function byHand(act) {
  early = [];
  act();
  commit();
}

/** @param {(given: import('./board.js').Advice) => import('./path.js').Command[] | undefined} choose */
function take(choose) {
  const commands = advice && choose(advice);
  if (!advice && advising.running) early.push(() => take(choose));
  if (!commands?.length) return;
  cursor = undefined;
  pen.replace([...pen.path, ...commands]);
  commit();
}

/** @param {number} rank */
const accept = rank => take(({ segments }) => segments[rank]?.path);
const finish = () => take(({ completion }) => completion.path);
const undo = () => byHand(() => pen.undo());

/** @param {PointerEvent} down */
function press(down) {
  if (down.button) return;
  const { at, pixel } = locate(down), reach = REACH_PIXELS * pixel * (down.pointerType === 'touch' ? 2 : 1);
  const rank = advice?.segments.findIndex(({ path }) => nodesOf(path).some(node => distance(node, at) < reach)) ?? -1;
  const suggested = advice?.segments[rank]?.path, before = pen.path;
  advising.cancel();
  cursor = advice = undefined;
  const drag = pen.press(at, reach);
  let dragged = false;
  repaint();
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = move => {
    dragged = dragged || distance(locate(move).at, at) > reach;
    if (dragged) drag(locate(move).at, reach);
    repaint();
  };
  canvas.onpointerup = canvas.onpointercancel = () => byHand(() => {
    canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
    if (!suggested || dragged || pen.path === before) return;
    pen.undo();
    pen.replace([...before, ...suggested]);
  });
}

/** @param {KeyboardEvent} event */
function moveCursor({ key, shiftKey }) {
  const [x, y] = cursor ?? nodesOf(contoursOf(pen.path).open).pop() ?? [0, 0];
  const step = shiftKey ? LONG_STEP : STEP;
  cursor = [x + step * ARROWS[key][0], y + step * ARROWS[key][1]];
  repaint();
}

/**
 * Tab moves on as usual once there is nothing to accept.
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(event) {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return key === 'z' ? undo : undefined;
  if (key === 'Tab')
    return !event.shiftKey && (advising.running || bestSegment().length) ? () => accept(0) : undefined;
  if (key in ARROWS) return () => moveCursor(event);
  if (/^[1-9]$/.test(key)) return () => accept(Number(key) - 1);
  return {
    f: finish,
    c: () => byHand(() => pen.close()),
    enter: () => byHand(() => cursor && pen.add(cursor)),
    backspace: undo,
    escape: () => part('other-letter').focus(),
  }[key.toLowerCase()];
}

export function startDrawing() {
  paintGuides();
  startSketches();
  canvas.onpointerdown = press;
  canvas.onkeydown = event => {
    const act = actionFor(event);
    if (act) event.preventDefault();
    act?.();
  };
  button('accept').onclick = () => accept(0);
  button('finish').onclick = finish;
  button('pen-undo').onclick = undo;
  button('pen-clear').onclick = () => byHand(() => pen.replace([]));
  follow('letter', () => {
    pen = new Pen(settings.drawings[settings.letter] ?? []);
    [cursor, early] = [undefined, []];
    askForAdvice();
    canvas.focus({ preventScroll: true });
  });
  follow('penPrompt', askForAdvice);
  onArrival('draw', () => {
    canvas.focus({ preventScroll: true });
    askForAdvice();
  });
}
