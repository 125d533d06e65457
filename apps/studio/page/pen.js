// The pen: what clicks and drags do to one glyph's outline.
import { CAP_HEIGHT, contoursOf, distance, moveNode, nodesOf } from './path.js';

/**
 * @typedef {import('./path.js').Command} Command
 * @typedef {import('./path.js').Point} Point
 */

export const GUIDES = { 'Cap height': CAP_HEIGHT, 'x-height': 500, Baseline: 0, Descender: -200 };

/** @type {(point: Point, centre: Point) => Point} */
const mirror = (point, centre) => [2 * centre[0] - point[0], 2 * centre[1] - point[1]];

export class Pen {
  /** @param {Command[]} path */
  constructor(path) {
    this.path = path;
    /** @type {{path: Command[], leaving?: Point, arriving?: Point}[]} */
    this.earlier = [];
    /**
     * The handle that leaves the last node.
     * @type {Point | undefined}
     */
    this.leaving = undefined;
    /**
     * The handle by which the contour is to come back to its start.
     * @type {Point | undefined}
     */
    this.arriving = undefined;
  }

  /** @param {Command[]} path */
  replace(path) {
    this.earlier.push({ path: this.path, leaving: this.leaving, arriving: this.arriving });
    this.path = path;
    this.leaving = undefined;
    if (!contoursOf(path).open.length) this.arriving = undefined;
  }

  /** Past what it remembers, it takes commands off the end. */
  undo() {
    const shorter = { path: this.path.slice(0, -1), leaving: undefined, arriving: undefined };
    Object.assign(this, this.earlier.pop() ?? shorter);
  }

  /**
   * Lines a point up with the guides and the other nodes.
   * @param {Point} at
   * @param {number} reach
   * @param {Point[]} nodes
   * @returns {Point}
   */
  snap([x, y], reach, nodes = nodesOf(this.path)) {
    /** @type {(value: number, lines: number[]) => number} */
    const near = (value, lines) => lines.find(line => Math.abs(line - value) < reach) ?? Math.round(value);
    return [near(x, nodes.map(node => node[0])), near(y, [...nodes.map(node => node[1]), ...Object.values(GUIDES)])];
  }

  /**
   * Adds a node, which closes the contour if it is the first one. Returns what dragging then does.
   * @param {Point} node
   */
  add(node) {
    const { path, leaving, arriving } = this;
    const open = nodesOf(contoursOf(path).open), last = open[open.length - 1];
    const closing = open.length > 1 && !distance(node, open[0]);
    /** @type {(handle?: Point) => Command[]} */
    const pathWith = handle => {
      if (!last) return [...path, ['M', ...node]];
      /** @type {Command} */
      const segment = leaving || handle ? ['C', ...(leaving ?? last), ...(handle ?? node), ...node] : ['L', ...node];
      return closing ? [...path, segment, ['Z']] : [...path, segment];
    };
    this.replace(pathWith(closing ? arriving : undefined));
    return (/** @type {Point} */ to, /** @type {number} */ reach) => {
      const handle = this.snap(to, reach, [node]);
      this.path = pathWith(mirror(handle, node));
      if (!closing) this.leaving = handle;
      if (!last) this.arriving = mirror(handle, node);
    };
  }

  close() {
    const open = nodesOf(contoursOf(this.path).open);
    if (open.length > 1) this.add(open[0]);
  }

  /**
   * Takes hold of a node that is there, or else adds one. Returns what dragging then does.
   * @param {Point} at
   * @param {number} reach
   */
  press(at, reach) {
    const { path } = this, open = nodesOf(contoursOf(path).open);
    if (open.length > 1 && distance(at, open[0]) < reach) return this.add(open[0]);
    const held = nodesOf(open.length ? contoursOf(path).open : path).find(node => distance(at, node) < reach);
    if (!held) return this.add(this.snap(at, reach));
    const others = nodesOf(path).filter(node => distance(node, held));
    return (/** @type {Point} */ to) => {
      if (this.path === path) this.replace(path);
      this.path = moveNode(path, held, this.snap(to, reach, others));
    };
  }
}
