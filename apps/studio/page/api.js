// Calls to the server. See docs/api.md.

/**
 * @typedef {object} Watcher
 * @property {AbortSignal} signal Aborting it also stops the server's work.
 * @property {(done: number, ahead: number) => void} [progress]
 */

const STREAM = 'application/x-ndjson';

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    const lines = value.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    yield* lines;
  }
}

/**
 * @param {Response} response
 * @param {Watcher} watcher
 */
async function lastLine(response, watcher) {
  for await (const line of linesOf(response)) {
    const message = JSON.parse(line);
    if (!('progress' in message)) return message;
    watcher.progress?.(message.progress, message.ahead);
  }
  throw new Error('the answer broke off');
}

/**
 * Resolves to the call's JSON; a file comes as its field `file`.
 * @param {string} name
 * @param {object} fields
 * @param {Watcher} watcher
 * @returns {Promise<any>}
 */
export async function call(name, fields, watcher) {
  const answer = await fetch(`api/${name}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Accept: STREAM },
    body: JSON.stringify(fields),
    signal: watcher.signal,
  }).then(response => lastLine(response, watcher)).catch(() => ({
    error: 'The studio does not answer. Is “fontogen serve” still running?',
  }));
  if (watcher.signal.aborted) throw new Error('cancelled');
  if (answer.error) throw new Error(answer.error);
  return answer;
}
