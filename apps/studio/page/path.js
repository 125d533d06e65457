// Outlines as the API has them: lists of commands in font units, with y up.

/**
 * @typedef {[string, ...number[]]} Command M or L with a point, C with three, or Z.
 * @typedef {[number, number]} Point
 */

export const CAP_HEIGHT = 700;

/** @param {Command} command */
export function pointsOf([, ...numbers]) {
  /** @type {Point[]} */
  const points = [];
  for (let i = 0; i < numbers.length; i += 2) points.push([numbers[i], numbers[i + 1]]);
  return points;
}

/** @param {Command[]} path */
export const nodesOf = path => path.flatMap(command => pointsOf(command).slice(-1));

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Command[]} path */
export const pathData = path => path.map(command => command.join(' ')).join(' ');

/** @param {Command[]} path */
export function contoursOf(path) {
  /** @type {Command[][]} */
  const closed = [];
  /** @type {Command[]} */
  let open = [];
  for (const command of path) {
    open.push(command);
    if (command[0] !== 'Z') continue;
    closed.push(open);
    open = [];
  }
  return { closed, open };
}

/**
 * Moves every node at a point, with its handles.
 * @param {Command[]} path
 * @param {Point} from
 * @param {Point} to
 * @returns {Command[]}
 */
export function moveNode(path, from, to) {
  const endsThere = (/** @type {Command} */ command) =>
    nodesOf([command]).some(node => !distance(node, from));
  return path.map((command, index) => {
    const points = pointsOf(command).map(([x, y], place) => {
      const owner = command[0] === 'C' && place === 0 ? path[index - 1] : command;
      return endsThere(owner) ? [x + to[0] - from[0], y + to[1] - from[1]] : [x, y];
    });
    return [command[0], ...points.flat()];
  });
}

const ruler = document.createElement('canvas').getContext('2d');

/**
 * The closed contours as SVG path data, to be filled by the even-odd rule. Nobody should have to
 * mind directions: a contour within another is its counter, and those that only overlap add up.
 * @param {Command[]} path
 */
export function shapesOf(path) {
  const { closed } = contoursOf(path);
  const regions = closed.map(contour => new Path2D(pathData(contour)));
  const within = closed.map((contour, own) => [...regions.keys()].filter(other =>
    other !== own && nodesOf(contour).every(node => ruler?.isPointInPath(regions[other], ...node))));
  const outermost = within.map((holders, own) => holders.find(other => !within[other].length) ?? own);
  return [...new Set(outermost)].map(outer =>
    pathData(closed.filter((_, own) => outermost[own] === outer).flat()));
}

/**
 * All letters get the same artboard, and so keep their sizes and baseline.
 * @param {Command[]} path
 */
export function svgOf(path) {
  const shapes = shapesOf(path).map(data => `<path d="${data}"/>`).join('');
  return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-500 -1000 2000 1400">' +
    `<g transform="scale(1 -1)" fill-rule="evenodd">${shapes}</g></svg>\n`;
}
