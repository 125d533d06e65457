// Which view is on show. The address's fragment names it, so that Back works.

const arrivals = new EventTarget();
const views = [...document.querySelectorAll('section')];

export function currentView() {
  const name = location.hash.slice(1);
  return views.some(view => view.dataset.view === name) ? name : 'describe';
}

/** @param {string} name */
export function go(name) {
  location.hash = name;
}

/**
 * @param {string} name
 * @param {() => void} listener
 */
export function onArrival(name, listener) {
  arrivals.addEventListener(name, listener);
}

export function showView() {
  const name = currentView();
  for (const view of views) view.hidden = view.dataset.view !== name;
  for (const anchor of document.querySelectorAll('nav a'))
    anchor.ariaCurrent = anchor.getAttribute('href') === `#${name}` ? 'page' : null;
  views.find(view => !view.hidden)?.focus({ preventScroll: true });
  scrollTo(0, 0);
  arrivals.dispatchEvent(new Event(name));
}
