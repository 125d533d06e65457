// Painting the drawing board: guides, the outline, and what the model suggests.
import { find, shape } from './dom.js';
import { contoursOf, nodesOf, pathData, shapesOf } from './path.js';
import { GUIDES } from './pen.js';

/**
 * @typedef {import('./path.js').Command} Command
 * @typedef {import('./path.js').Point} Point
 * @typedef {{segments: {path: Command[], probability: number}[], completion: {path: Command[]}}} Advice
 */

export const canvas = find('canvas', SVGSVGElement);
const marks = find('marks', SVGGElement);
const FAR = 4000; // past any edge of the board

/**
 * Where an event happened, and how many units a pixel is.
 * @param {MouseEvent} event
 */
export function locate(event) {
  const toUnits = marks.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toUnits);
  return { at: /** @type {Point} */ ([x, y]), pixel: toUnits?.a ?? 1 };
}

export function paintGuides() {
  const left = canvas.viewBox.baseVal.x + 20;
  find('guides', SVGGElement).append(
    shape('line', { x1: 0, x2: 0, y1: -FAR, y2: FAR }),
    ...Object.entries(GUIDES).flatMap(([name, height]) => [
      shape('line', { x1: -FAR, x2: FAR, y1: -height, y2: -height }),
      shape('text', { x: left, y: -height - 10 }, name),
    ]));
}

/** @type {(path: Command[], kind: string) => SVGElement[]} */
export const filledShapes = (path, kind) =>
  shapesOf(path).map(d => shape('path', { d, class: kind, 'fill-rule': 'evenodd' }));

/** @type {(at: Point, r: number, kind: string) => SVGElement} */
const dot = ([cx, cy], r, kind) => shape('circle', { cx, cy, r, class: kind });

/**
 * @param {Command[]} open The contour that the segment continues.
 * @param {Command[]} segment
 * @param {number} rank
 */
function suggestion(open, segment, rank) {
  const from = nodesOf(open).slice(-1), [x, y] = nodesOf(segment)[0];
  const d = from.map(node => `M ${node.join(' ')} `) + pathData(segment.slice(0, 1));
  return shape('g', { class: rank ? 'advice' : 'advice best' },
    shape('path', { d }),
    dot([x, y], rank ? 7 : 10, ''),
    shape('text', { x: x + 16, y: -y - 14, transform: 'scale(1 -1)' }, rank ? `${rank + 1}` : 'Tab'));
}

/**
 * @param {import('./pen.js').Pen} pen
 * @param {Advice | undefined} advice
 * @param {Point | undefined} cursor Where the keys have put the pen.
 */
export function paint({ path, leaving }, advice, cursor) {
  const { open } = contoursOf(path), last = nodesOf(open).pop();
  const segments = advice?.segments.map(segment => segment.path) ?? [];
  const shapes = [
    ...(advice ? filledShapes([...path, ...advice.completion.path], 'ghost') : []),
    ...filledShapes(path, 'filled'),
    shape('path', { d: pathData(open), class: 'stroke' }),
    ...segments.flatMap((segment, rank) => (segment.length ? [suggestion(open, segment, rank)] : [])).reverse(),
    ...nodesOf(path).map(node => dot(node, 7, 'node')),
  ];
  if (leaving && last)
    shapes.push(shape('path', { d: `M ${last} L ${leaving}`, class: 'handle' }), dot(leaving, 4, 'node'));
  if (cursor)
    shapes.push(shape('path', { d: `M ${cursor} m -24 0 h 48 m -24 -24 v 48`, class: 'stroke' }));
  marks.replaceChildren(...shapes);
}
