// The small things that outlive a reload.

const USUAL = {
  theme: '',
  text: 'Sphinx of black quartz, judge my vow',
  size: 64,
  quality: 'standard',
  /** The ids of the fonts on show, and of the one that they resemble. */
  shown: { candidates: /** @type {number[]} */ ([]), prompt: '', like: 0 },
  open: 0,
  letter: 'H',
  drawings: /** @type {Record<string, import('./path.js').Command[]>} */ ({}),
  penPrompt: '',
};

/** @typedef {typeof USUAL} Settings */

/** @type {Readonly<Settings>} */
export const settings = { ...USUAL };
for (const name of Object.keys(USUAL)) {
  const stored = localStorage.getItem(`fontogen.${name}`);
  if (stored) Object.assign(settings, { [name]: JSON.parse(stored) });
}

const changes = new EventTarget();

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {Settings[Name]} value
 */
export function remember(name, value) {
  Object.assign(settings, { [name]: value });
  localStorage.setItem(`fontogen.${name}`, JSON.stringify(value));
  changes.dispatchEvent(new Event(name));
}

/**
 * Calls the listener now, and whenever the setting changes.
 * @param {keyof Settings} name
 * @param {() => void} listener
 */
export function follow(name, listener) {
  changes.addEventListener(name, listener);
  listener();
}

/** The user's text on one line, or the usual one. */
export const sampleLine = () => settings.text.replace(/\s+/g, ' ').trim() || USUAL.text;
