// The shell commands that follow a recipe. The API's fields are named after the command's flags.

/** @param {string} word */
const quote = word => (/^[\w./-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`);

/** @param {import('./recipe.js').Fields} fields */
function flagsOf(fields) {
  return Object.entries(fields)
    .filter(([name, value]) => value !== undefined && !(name === 'quality' && value === 'standard'))
    .flatMap(([name, value]) => [`--${name.replace('_', '-')}`, `${value}`]);
}

/**
 * @param {string} verb
 * @param {string[]} operands
 * @param {string[]} flags
 */
function lineOf(verb, operands, flags) {
  const likeFlags = operands.some(word => word.startsWith('-'));
  const words = likeFlags ? [...flags, '--', ...operands] : [...operands, ...flags];
  return ['fontogen', verb, ...words].map(quote).join(' ');
}

/**
 * A line for each step. No step writes over its input, so each but the last has a file of its own.
 * @param {import('./recipe.js').Font} font
 */
export function commandsFor(font) {
  /** @type {{verb: string, operands: string[], flags: string[]}[]} */
  const steps = [];
  const latest = () => `step-${steps.length}.ttf`;
  /** @param {import('./recipe.js').Recipe} recipe */
  function addSteps({ fields, like, inputs, redrawn }) {
    if (like) addSteps(like.recipe);
    const { prompt, ...rest } = fields;
    const flags = flagsOf({ ...(inputs ? fields : rest), like: like && latest() });
    steps.push({ verb: inputs ? 'complete' : 'generate', operands: inputs ?? [`${prompt}`], flags });
    for (const { glyphs, seed } of redrawn) {
      const redrawing = flagsOf(inputs ? { redraw: glyphs, seed } : { glyphs, seed });
      steps.push({ verb: inputs ? 'complete' : 'redraw', operands: [latest()], flags: redrawing });
    }
  }
  addSteps(font.recipe);
  const stem = font.name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-/, '') || 'font';
  const last = `${stem}${font.recipe.inputs ? '-complete' : ''}.ttf`;
  return steps.map(({ verb, operands, flags }, index) => {
    const output = index + 1 < steps.length ? `step-${index + 1}.ttf` : last;
    return lineOf(verb, operands, [...flags, '-o', output]);
  }).join('\n');
}
