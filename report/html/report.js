// Draws the view that the address names, and keeps the filters and the history.
import { filtered } from './filters.js';
import { findingList, summary } from './findings.js';
import { grids } from './keys.js';
import { pageEntries, pageView } from './pages.js';
import { FILTERS, NO_FILTERS, address, data, findings, link, part, rows, screenful, state } from './parts.js';

const control = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (part(`[name=${name}]`));
const main = part('main');

function viewAsked() {
  const view = state().get('view') ?? '';
  return state().has('finding') && view !== 'page' ? 'findings' : view;
}

/** How many steps of the history keep their place. */
const KEPT_PLACES = 30;
/** For each step of the history that was left, what puts it back as it was. @type {Map<number, () => void>} */
const places = new Map();
let step = 0;

function keepPlace() {
  const drawn = [...main.children], { scrollY } = window, focused = /** @type {HTMLElement} */ (document.activeElement);
  const scrolled = [...main.querySelectorAll('.grid')].map(grid => ({ grid, left: grid.scrollLeft, top: grid.scrollTop }));
  places.delete(step);
  // A frame would come back empty.
  if (main.querySelector('.page')) return;
  places.set(step, () => {
    main.replaceChildren(...drawn);
    for (const { grid, ...offsets } of scrolled) grid.scrollTo(offsets);
    scrollTo(0, scrollY);
    (focused.isConnected ? focused : main).focus({ preventScroll: true });
  });
  for (const old of [...places.keys()].slice(0, -KEPT_PLACES)) places.delete(old);
}

/** @param {HTMLElement[]} drawn */
function present(drawn) {
  if (drawn[0] === main.firstChild) return;
  const isFirst = !main.hasChildNodes();
  main.replaceChildren(...drawn);
  scrollTo(0, 0);
  const named = [...main.querySelectorAll('article')].find(article => article.id === state().get('finding'));
  named?.classList.add('named');
  (named ?? main.querySelector('figure'))?.scrollIntoView();
  const chosen = named ?? main.querySelector('.beside [aria-current=true]');
  const list = chosen?.closest('.beside');
  if (chosen && list) list.scrollTop = chosen.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
  // The link that led here is gone, and with it the keyboard's place.
  const hasLostFocus = !isFirst && document.activeElement === document.body;
  if (named || hasLostFocus) /** @type {HTMLElement} */ (chosen ?? main).focus({ preventScroll: true });
}

function render() {
  keepPlace();
  step = history.state ?? Math.random();
  history.replaceState(step, '');
  const shown = filtered();
  /** @type {Map<string, [label: string, draw: () => HTMLElement[]]>} */
  const views = new Map([
    ['summary', ['Summary', () => summary(shown)]],
    ['findings', [`Findings (${shown.findings.length})`, () => findingList(shown.findings)]],
    ['keys', [`Keys (${shown.keys.length})`, () => screenful('keys', rows, shown.keys, grids)]],
    ['pages', [`Pages (${shown.pages.length})`, () => screenful('pages', data.pages, shown.pages, pageEntries)]],
  ]);
  const isPage = viewAsked() === 'page', asked = isPage ? 'pages' : viewAsked();
  const view = views.has(asked) ? asked : 'summary';
  part('nav').replaceChildren(...[...views].map(([name, [label]]) => Object.assign(link({ view: name }, label), { ariaCurrent: String(name === view) })));
  for (const name of FILTERS) control(name).value = state().get(name) ?? '';
  part('#clear').hidden = !FILTERS.some(name => state().has(name));

  const putBack = places.get(step);
  if (putBack) putBack();
  else present(isPage ? pageView(shown) : views.get(view)?.[1]() ?? []);
}

/** Stays in the view, and on a page's picture. @param {Record<string, string>} changes @param {boolean} isSameStep */
function setFilters(changes, isSameStep) {
  const view = viewAsked(), picture = view === 'page' ? state().get('picture') ?? '' : '';
  history[isSameStep ? 'replaceState' : 'pushState'](null, '', address({ view, picture, ...changes }));
  render();
}

/** @type {(name: string, values: string[]) => void} */
const offer = (name, values) => control(name).append(...[...new Set(values)].sort().map(value => new Option(value)));
const members = findings.flatMap(f => f.members);
offer('rule', members.map(member => member.rule));
offer('file', [...data.files.map(file => file.name), ...members.map(member => member.file)]);

for (const name of FILTERS) {
  // One search is one step of the history, however many keys it took.
  control(name).addEventListener('input', () => setFilters({ [name]: control(name).value }, name === 'search' && state().has('search')));
}
const toFilters = () => control('search').focus();
for (const button of document.querySelectorAll('.to-filters')) button.addEventListener('click', toFilters);
part('#clear').addEventListener('click', () => {
  toFilters();
  setFilters(NO_FILTERS, false);
});
addEventListener('keydown', event => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || document.activeElement === control('search')) return;
  event.preventDefault();
  toFilters();
});
history.scrollRestoration = 'manual';
addEventListener('hashchange', render);
part('#bar').hidden = false;
render();
// The benchmark reads this.
performance.mark('drawn');
