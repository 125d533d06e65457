// Work in progress, and its failures, as notices at the foot of the page.
import { link, make, part } from './dom.js';

/**
 * @typedef {object} Job
 * @property {AbortSignal} signal
 * @property {(done: number, ahead: number) => void} progress
 * @property {(index: number, count: number) => void} step Says which of several calls is next.
 */

/** @type {HTMLElement | undefined} */
let failure;

/** @param {unknown} error */
export function complain(error) {
  const message = error instanceof Error ? error.message : `${error}`;
  failure?.remove();
  failure = make('div', { className: 'notice' }, make('span', {}, message));
  failure.setAttribute('role', 'alert');
  failure.append(link('Dismiss', () => failure?.remove()));
  part('notices').append(failure);
}

/**
 * @param {string} label
 * @param {AbortController} controller
 */
function begin(label, controller) {
  const text = make('span', {}, label);
  const notice = make('div', { className: 'notice' }, text, link('Cancel', () => controller.abort()));
  notice.setAttribute('role', 'status');
  let first = 0, share = 1;
  /** @type {Job} */
  const job = {
    signal: controller.signal,
    progress(done, ahead) {
      const wording = ahead > 1 ? `Waiting for ${ahead} other requests` : label;
      if (text.textContent !== wording) text.textContent = wording;
      notice.style.setProperty('--done', `${first + share * done}`);
    },
    step(index, count) {
      [first, share] = [index / count, 1 / count];
    },
  };
  return { notice, job };
}

/** One thing at a time: starting another cancels the stale one. */
export class Activity {
  constructor() {
    /** @type {AbortController | undefined} */
    this.running = undefined;
  }

  cancel() {
    this.running?.abort();
    this.running = undefined;
  }

  /**
   * Never rejects. Without a label the work shows no progress.
   * @param {string} label
   * @param {(job: Job) => Promise<void>} work
   */
  async start(label, work) {
    this.cancel();
    const controller = (this.running = new AbortController());
    const { notice, job } = begin(label, controller);
    if (label) {
      failure?.remove();
      part('notices').append(notice);
    }
    try {
      await work(job);
    } catch (error) {
      if (!job.signal.aborted) complain(error);
    }
    notice.remove();
    if (this.running === controller) this.running = undefined;
  }
}

/** Whatever draws fonts to look at. */
export const drawing = new Activity();
