import { complain } from './activity.js';
import { startCompleting } from './complete.js';
import { startDescribing } from './describe.js';
import { button } from './dom.js';
import { startDrawing } from './draw.js';
import { startHistory } from './history.js';
import { startRefining } from './refine.js';
import { follow, remember, settings } from './settings.js';
import { showView } from './views.js';

function startTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => (settings.theme ? settings.theme === 'dark' : system.matches);
  function apply() {
    document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
    button('theme').ariaPressed = `${isDark()}`;
  }
  button('theme').onclick = () => remember('theme', isDark() ? 'light' : 'dark');
  system.onchange = apply;
  follow('theme', apply);
}

startTheme();
startCompleting();
startDrawing();
startHistory();
Promise.all([startDescribing(), startRefining()]).catch(complain).finally(() => {
  addEventListener('hashchange', showView);
  showView();
});
