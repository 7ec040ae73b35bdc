import { elementsOf, withAddress } from './findings.js';
import { LEVELS, SCREENFUL, address, data, findings, linkTo, linkToPlace, make, state } from './parts.js';
import { Stage } from './stage.js';

/** Draws some entries of a list, and a screenful more when asked. @template Entry @param {Entry[]} entries @param {(entry: Entry) => (Node | string)[]} draw @returns {HTMLElement[]} */
function items(entries, draw, count = SCREENFUL) {
  const drawn = entries.slice(0, count).map(entry => make('li', {}, ...draw(entry)));
  const rest = entries.slice(count);
  if (rest.length === 0) return drawn;
  const more = make('li', {}, make('button', {}, `Show more (${rest.length} left)`));
  more.addEventListener('click', () => {
    const next = items(rest, draw);
    more.replaceWith(...next);
    next[0].querySelector('a')?.focus();
  });
  return [...drawn, more];
}

/** @type {(control: Control) => (Node | string)[]} */
const controlItem = ([title, markup, view, element]) => [linkToPlace(view, element, data.texts[title]), ' ', make('code', {}, data.texts[markup])];

/** @param {CheckedPage} page */
const countsOf = ({ controls, unreached }) => `${unreached.length} of ${controls} visible controls are reached by no locator`;

function doubt() {
  const text = `Locators that are known only in part, as in a loop or a helper, or that have no page: ${data.untried}. They may reach controls that are listed here.`;
  return data.untried > 0 ? [make('p', { className: 'aside note' }, text)] : [];
}

/** @param {ListedPage} page */
function pageEntry(page) {
  const { name, failure, controls, unreached, listed, views } = page;
  if (failure) return make('p', { className: 'aside error' }, make('b', {}, name), ` was not read: ${failure}`);
  const missing = views.filter(view => data.views[view].leftOut);
  const which = views.length > 1 ? `${missing.length} of its ${views.length} pictures are` : 'Its picture is';
  const heading = [
    make('b', {}, linkToPlace(views[0], 0, name)), controls > 0 && `: ${countsOf(page)}`,
    listed.length < unreached.length && `; the search leaves ${listed.length}`,
    missing.length > 0 && `. ${which} left out: ${data.views[missing[0]].leftOut}.`,
  ];
  const list = make('details', {}, make('summary', {}, 'Unreached controls'), make('ul', { className: 'controls' }, ...items(listed, controlItem)));
  return make('section', { className: 'aside' }, ...heading, listed.length > 0 && Object.assign(list, { open: listed.length < unreached.length }));
}

/** @param {ListedPage[]} some */
export const pageEntries = some => [...doubt(), ...some.map(pageEntry)];

/** Lists what a page's pictures can show. @type {(page: CheckedPage, shown: Shown, isChosen: (control: Control) => boolean) => HTMLElement} */
function listsBeside(page, shown, isChosen) {
  const faults = shown.findings.filter(f => page.views.includes(f.view));
  const listed = shown.pages.find(({ views }) => views === page.views)?.listed ?? [];
  const faultItem = (/** @type {Finding} */ f) => [
    make('b', { className: `count ${LEVELS[f.level]}` }, LEVELS[f.level]), ' ', linkToPlace(f.view, elementsOf(f)[0] ?? 0, `${f.key}: ${f.rule}`, f),
  ];
  const list = (/** @type {string} */ heading, /** @type {HTMLElement[]} */ entries) => [make('h3', {}, heading), make('ul', { className: 'controls' }, ...entries)];
  return make('div', { className: 'beside' },
    ...list(`Findings (${faults.length})`, items(faults, faultItem)),
    ...list(`Unreached controls (${listed.length})`, items(listed, controlItem, listed.findIndex(isChosen) + SCREENFUL)),
    ...doubt());
}

/** What is on show. Going from one element to the next keeps it, and so the keyboard's place. @type {{key: string, root: HTMLElement, stage: Stage} | undefined} */
let onShow;

/** Shows the picture that the address names. @param {Shown} shown */
export function pageView(shown) {
  const asked = state(), view = Number(asked.get('picture')), number = Number(asked.get('element'));
  if (!data.views[view]) return [make('p', { className: 'aside note' }, 'The page of this link is not in this report.')];
  const page = data.pages[data.views[view].page];
  const isChosen = (/** @type {Control} */ control) => control[2] === view && control[3] === number;
  // The filters decide what the lists have.
  const key = address({});
  if (!onShow?.root.isConnected || !page.views.includes(onShow.stage.view)) {
    const stage = new Stage(view);
    onShow = { key, stage, root: make('div', { className: 'page' }, make('h2', {}, page.name), stage.figure, listsBeside(page, shown, isChosen)) };
  }
  if (onShow.key !== key) onShow.root.lastChild?.replaceWith(listsBeside(page, shown, isChosen));
  if (onShow.stage.view !== view) {
    const stage = new Stage(view);
    onShow.stage.figure.replaceWith(stage.figure);
    onShow.stage = stage;
  }
  onShow.key = key;
  for (const a of onShow.root.querySelectorAll('a')) a.ariaCurrent = String(a.hash === location.hash);

  const finding = findings.find(f => f.id === asked.get('finding')), control = page.unreached.find(isChosen);
  const faults = (finding ? [finding] : shown.findings).filter(f => f.view === view);
  /** @type {(Node | string)[]} */
  let caption = page.controls > 0 ? [`${countsOf(page)}.`] : [];
  if (control) caption = [`No locator reaches the ${data.texts[control[0]]}.`];
  if (finding) caption = [linkTo(finding, `${LEVELS[finding.level]}: ${finding.rule}`, `label ${LEVELS[finding.level]}`), ` ${withAddress(finding, finding.message)}.`];
  onShow.stage.show(faults.flatMap(elementsOf), number, caption);
  return [onShow.root];
}
