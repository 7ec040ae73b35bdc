// The address holds all state, so Back, reload and a shared link show the same thing.
const LEVELS = ['', 'note', 'warning', 'error'];
const FILTERS = ['search', 'level', 'rule', 'file'];
/** How many entries are drawn at a time. */
const SCREENFUL = 50;

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const control = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (part(`[name=${name}]`));
const state = () => new URLSearchParams(location.hash.slice(1));

/** @type {ReportData} */
const data = JSON.parse(part('#data').textContent ?? '');
const findings = data.findings.toSorted((a, b) => b.level - a.level);
const findingsOfKey = Map.groupBy(findings, f => `${f.file}\n${f.key}`);
/** @type {Row[]} */
const rows = data.files.flatMap(file => file.keys.map(key => ({ file, key, findings: findingsOfKey.get(`${file.name}\n${key.name}`) ?? [] })));

/**
 * Makes an element. Strings become text, never markup.
 * @param {string} tag
 * @param {Record<string, string | number>} properties
 * @param {(Node | string | false | undefined)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(child => child !== false && child !== undefined));
  return element;
}

/** Returns the address of the present filters with some changes. @param {Record<string, string>} changes */
function address(changes) {
  const next = state();
  for (const [name, value] of Object.entries({ finding: '', from: '', ...changes })) {
    if (value === '') next.delete(name);
    else next.set(name, value);
  }
  return `#${next}`;
}

/** @type {(changes: Record<string, string>, text: string, className?: string) => HTMLElement} */
const link = (changes, text, className = '') => make('a', { href: address(changes), className }, text);
/** @type {(finding: Finding, text: string, className: string) => HTMLElement} */
const linkTo = (finding, text, className) => link({ view: 'findings', finding: finding.id }, text, className);

/** Returns the findings, keys and pages that pass the filters. Each word may stand anywhere in an entry. */
function filtered() {
  const [search, level, rule, file] = FILTERS.map(name => state().get(name) ?? '');
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const mentions = (/** @type {() => string[]} */ texts) => {
    const text = words.length > 0 ? texts().join('\n').toLowerCase() : '';
    return words.every(word => text.includes(word));
  };
  const isOfKind = (/** @type {Finding} */ f) => f.level >= LEVELS.indexOf(level) && (!rule || f.rule === rule);
  const textsOf = (/** @type {Finding} */ f) => [f.message, f.rule, f.place, f.key, f.page, ...(f.related ?? []).map(r => r.message)];
  const textsOfRow = (/** @type {Row} */ row) => [
    row.file.name, row.key.title, ...row.key.strategies, ...row.findings.flatMap(textsOf),
    ...row.key.cells.flatMap(([page, , , markup]) => [row.file.pages[page].name, data.texts[markup]]),
  ];
  const pagesOfFile = data.files.find(({ name }) => name === file)?.pages.map(page => page.name);
  const narrowed = (/** @type {ReportData['pages'][0]} */ page) => ({
    ...page,
    listed: page.unreached.filter(([title, markup]) => mentions(() => [page.name, data.texts[title], data.texts[markup]])),
  });
  return {
    findings: findings.filter(f => isOfKind(f) && (!file || f.file === file) && mentions(() => textsOf(f))),
    keys: rows.filter(row => (!file || row.file.name === file) && (!level && !rule || row.findings.some(isOfKind)) && mentions(() => textsOfRow(row))),
    pages: data.pages.filter(page => !file || pagesOfFile?.includes(page.name)).map(narrowed).filter(page => page.listed.length > 0 || mentions(() => [page.name])),
  };
}

/** Counts findings by rule or by file, the worst first. @type {(shown: Finding[], by: 'rule' | 'file') => HTMLElement} */
function tally(shown, by) {
  const worstFirst = [3, 2, 1];
  const groups = [...Map.groupBy(shown, f => f[by])].map(([name, list]) => ({ name, counts: worstFirst.map(level => list.filter(f => f.level === level).length) }));
  groups.sort((a, b) => b.counts[0] - a.counts[0] || b.counts[1] - a.counts[1] || b.counts[2] - a.counts[2]);
  const line = (/** @type {typeof groups[0]} */ { name, counts }) => make('tr', {},
    make('th', { scope: 'row' }, link({ view: 'findings', [by]: name }, name)),
    ...counts.map((count, i) => make('td', { className: `count ${LEVELS[worstFirst[i]]}` }, count > 0 && String(count))));
  const head = make('tr', {}, ...[`By ${by}`, 'Errors', 'Warnings', 'Notes'].map(text => make('th', { scope: 'col' }, text)));
  const rest = groups.length > SCREENFUL && make('caption', {}, `and ${groups.length - SCREENFUL} more`);
  return make('table', { className: 'tally' }, rest, make('thead', {}, head), make('tbody', {}, ...groups.slice(0, SCREENFUL).map(line)));
}

/** @param {Finding[]} shown */
function summary(shown) {
  const wins = Object.entries(data.wins ?? {}).sort((a, b) => b[1] - a[1]);
  const total = wins.reduce((sum, [, count]) => sum + count, 0);
  const shares = wins.flatMap(([type, count]) => [
    make('dt', {}, type),
    make('dd', {}, make('progress', { max: total, value: count, ariaLabel: type }), ` ${Math.round(100 * count / total)}% (${count})`),
  ]);
  return [
    shown.length > 0 ? make('div', { className: 'tallies' }, tally(shown, 'file'), tally(shown, 'rule')) : nothing('findings', findings),
    ...(total > 0 ? [make('h2', {}, 'Keys by the strategy that won'), make('dl', {}, ...shares)] : []),
  ];
}

/** @param {Finding} f */
function card(f) {
  const [before, marked, after] = f.excerpt;
  const url = Object.hasOwn(data.ruleURLs, f.rule) && data.ruleURLs[f.rule];
  const row = f.related ? undefined : rows.find(({ findings }) => findings.includes(f));
  const found = (row?.key.cells ?? []).filter(([page, judged, , markup]) => judged && data.texts[markup] && (!f.page || f.page === row?.file.pages[page].name));
  const related = f.related ?? found.slice(0, 3).map(([page, , , markup]) => ({ place: `on ${row?.file.pages[page].name} it finds`, message: data.texts[markup] }));
  return make('article', { id: f.id, className: LEVELS[f.level], tabIndex: -1 },
    make('p', { className: 'origin' },
      make('b', {}, LEVELS[f.level]), url ? make('a', { href: url }, f.rule) : f.rule,
      make('a', { href: `#finding=${f.id}`, className: 'place', title: 'A link to this finding' }, f.place)),
    make('h3', {}, f.message),
    make('pre', {}, before, make('mark', {}, marked), after),
    ...related.map(({ place, message }) => make('p', {}, make('span', { className: 'place' }, place), ' ', make('code', {}, message))),
    f.help && make('p', {}, make('b', {}, 'Help: '), f.help));
}

/** Each label leads to the finding of its strategy on that page, or else to the key's. @type {(row: Row, column: number) => HTMLElement} */
function cell({ file, key, findings }, column) {
  const [, judged, states, markup] = key.cells.find(([page]) => page === column) ?? [];
  if (states === undefined || markup === undefined) return make('td', { className: 'quiet' }, file.pages[column].failure && 'not read');
  const here = judged ? findings.filter(f => f.page === file.pages[column].name || !f.page) : [];
  const labels = data.texts[states].split(',').map((text, i) => {
    const [className] = text.split(' ');
    const own = here.find(f => f.strategy === i) ?? here.find(f => f.strategy < 0 && f.page);
    return own ? linkTo(own, `#${i + 1} ${text}`, `label ${className}`) : make('span', { className: `label ${className}` }, `#${i + 1} ${text}`);
  });
  const worst = here.find(f => f.page);
  const element = data.texts[markup] && make('code', {}, worst ? linkTo(worst, data.texts[markup], '') : data.texts[markup]);
  const isExcused = key.accepted && here.length === 0;
  return make('td', { className: judged && !isExcused ? 'judged' : '' }, ...labels, element);
}

/** Draws some rows of one file, with the pages that have something to say of them. @param {Row[]} some */
function grid(some) {
  const { file } = some[0];
  const used = new Set(some.flatMap(({ key }) => key.cells.map(([page]) => page)));
  const columns = [...file.pages.keys()].filter(i => used.has(i) || file.pages[i].failure);
  const line = (/** @type {Row} */ row) => make('tr', {},
    make('th', { scope: 'row' }, make('b', {}, row.key.title),
      ...row.findings.map(f => linkTo(f, `${LEVELS[f.level]}: ${f.rule}`, `label ${LEVELS[f.level]}`)),
      ...(row.key.accepted ?? []).map(rule => make('span', { className: 'label' }, `in the baseline: ${rule}`)),
      make('ol', {}, ...row.key.strategies.map(strategy => make('li', {}, strategy)))),
    ...columns.map(column => cell(row, column)));
  const head = make('tr', {}, ...['Key', ...columns.map(i => file.pages[i].name)].map(text => make('th', { scope: 'col' }, text)));
  const table = make('table', {}, make('thead', {}, head), make('tbody', {}, ...some.map(line)));
  return make('section', {}, make('h2', {}, file.name), make('div', { className: 'grid', role: 'region', ariaLabel: file.name, tabIndex: 0 }, table));
}

/** @param {Row[]} some */
function grids(some) {
  const legend = 'Each number is one of the key’s strategies. “Differs” lands on another element, and “blocked” has no scope. A key is judged where its cell is shaded.';
  return [make('p', { className: 'quiet' }, legend), ...[...Map.groupBy(some, row => row.file).values()].map(grid)];
}

/** Draws a screenful of controls, and the next when asked. @type {(controls: [number, number][]) => HTMLElement[]} */
function controlItems(controls) {
  const items = controls.slice(0, SCREENFUL).map(([title, markup]) => make('li', { tabIndex: -1 }, data.texts[title], ' ', make('code', {}, data.texts[markup])));
  const rest = controls.slice(SCREENFUL);
  if (rest.length === 0) return items;
  const more = make('li', {}, make('button', {}, `Show more (${rest.length} left)`));
  more.addEventListener('click', () => {
    const next = controlItems(rest);
    more.replaceWith(...next);
    next[0].focus();
  });
  return [...items, more];
}

/** @param {ReturnType<typeof filtered>['pages'][0]} page */
function pageEntry({ name, failure, controls, unreached, listed }) {
  if (failure) return make('p', { className: 'aside error' }, make('b', {}, name), ` was not read: ${failure}`);
  const counts = controls > 0 && `: ${unreached.length} of ${controls} visible controls are reached by no locator`;
  if (unreached.length === 0) return make('p', { className: 'aside' }, make('b', {}, name), counts);
  const isNarrowed = listed.length < unreached.length;
  const summary = make('summary', {}, make('b', {}, name), counts, isNarrowed && `; the search leaves ${listed.length}`);
  const entry = make('details', { className: 'aside' }, summary, make('ul', {}, ...controlItems(listed)));
  return Object.assign(entry, { open: isNarrowed });
}

/** @param {ReturnType<typeof filtered>['pages']} some */
function pageEntries(some) {
  const doubt = `Locators that are known only in part, as in a loop or a helper, or that have no page: ${data.untried}. They may reach controls that are listed here.`;
  return [...(data.untried > 0 ? [make('p', { className: 'aside note' }, doubt)] : []), ...some.map(pageEntry)];
}

/** @type {(what: string, all: unknown[]) => HTMLElement} */
function nothing(what, all) {
  const cleared = Object.fromEntries(FILTERS.map(name => [name, '']));
  return all.length === 0 ? make('p', {}, `There are no ${what}.`) : make('p', {}, `No ${what} pass the filters. `, link(cleared, 'Clear them'));
}

/**
 * Draws the screenful of a list that holds an entry, with links to the next and the previous.
 * @template Entry
 * @param {string} what
 * @param {unknown[]} all
 * @param {Entry[]} shown
 * @param {(some: Entry[]) => HTMLElement[]} draw
 */
function screenful(what, all, shown, draw, position = Number(state().get('from')) || 0) {
  if (shown.length === 0) return [nothing(what, all)];
  const from = Math.floor(Math.max(Math.min(position, shown.length - 1), 0) / SCREENFUL) * SCREENFUL;
  const to = Math.min(from + SCREENFUL, shown.length);
  const pager = () => make('p', { className: 'pager' }, `${from + 1} to ${to} of ${shown.length} ${what}`,
    from > 0 && link({ view: what, from: String(from - SCREENFUL) }, 'Previous'),
    to < shown.length && link({ view: what, from: String(to) }, 'Next'));
  return [pager(), ...draw(shown.slice(from, to)), ...(shown.length > SCREENFUL ? [pager()] : [])];
}

/** Shows the finding that the address names, whatever the filters. @param {Finding[]} shown */
function findingList(shown) {
  const id = state().get('finding');
  const draw = (/** @type {Finding[]} */ some) => some.map(card);
  const position = shown.findIndex(f => f.id === id);
  if (position >= 0) return screenful('findings', findings, shown, draw, position);
  const named = findings.find(f => f.id === id);
  const remark = named ? 'The filters would leave this finding out.' : 'The finding of this link is not in this report; it may have been mended.';
  return [...(id ? [make('p', { className: 'aside note' }, remark)] : []), ...(named ? [card(named)] : []), ...screenful('findings', findings, shown, draw)];
}

function render() {
  const shown = filtered();
  /** @type {Map<string, [label: string, draw: () => HTMLElement[]]>} */
  const views = new Map([
    ['summary', ['Summary', () => summary(shown.findings)]],
    ['findings', [`Findings (${shown.findings.length})`, () => findingList(shown.findings)]],
    ['keys', [`Keys (${shown.keys.length})`, () => screenful('keys', rows, shown.keys, grids)]],
    ['pages', [`Pages (${shown.pages.length})`, () => screenful('pages', data.pages, shown.pages, pageEntries)]],
  ]);
  const asked = state().has('finding') ? 'findings' : state().get('view') ?? '';
  const view = views.has(asked) ? asked : 'summary';
  part('nav').replaceChildren(...[...views].map(([name, [label]]) => Object.assign(link({ view: name }, label), { ariaCurrent: String(name === view) })));
  for (const name of FILTERS) control(name).value = state().get(name) ?? '';
  part('main').replaceChildren(...views.get(view)?.[1]() ?? []);
  scrollTo(0, 0);

  const named = [...document.querySelectorAll('article')].find(article => article.id === state().get('finding'));
  named?.classList.add('named');
  named?.scrollIntoView();
  // The link that led here is gone, and with it the keyboard's place.
  if (named || document.activeElement === document.body) (named ?? part('main')).focus({ preventScroll: true });
}

/** @type {(name: string, values: string[]) => void} */
const offer = (name, values) => control(name).append(...[...new Set(values)].sort().map(value => new Option(value)));
offer('rule', findings.map(f => f.rule));
offer('file', [...data.files.map(file => file.name), ...findings.map(f => f.file)]);

for (const name of FILTERS) {
  control(name).addEventListener('input', () => {
    const view = state().has('finding') ? 'findings' : state().get('view') ?? '';
    // One search is one step of the history, however many keys it took.
    const isTyping = name === 'search' && state().has('search');
    history[isTyping ? 'replaceState' : 'pushState'](null, '', address({ view, [name]: control(name).value }));
    render();
  });
}
history.scrollRestoration = 'manual';
addEventListener('hashchange', render);
part('#bar').hidden = false;
render();
