import { LEVELS, SCREENFUL, data, findings, link, linkToPlace, make, nothing, rows, screenful, state } from './parts.js';

/** Counts findings by rule or by file, the worst first. @type {(shown: Finding[], by: 'rule' | 'file') => HTMLElement} */
function tally(shown, by) {
  const worstFirst = [3, 2, 1];
  const groups = [...Map.groupBy(shown.flatMap(f => f.members), f => f[by])].map(([name, list]) => ({ name, counts: worstFirst.map(level => list.filter(f => f.level === level).length) }));
  groups.sort((a, b) => b.counts[0] - a.counts[0] || b.counts[1] - a.counts[1] || b.counts[2] - a.counts[2]);
  const line = (/** @type {typeof groups[0]} */ { name, counts }) => make('tr', {},
    make('th', { scope: 'row' }, link({ view: 'findings', [by]: name }, name)),
    ...counts.map((count, i) => make('td', { className: `count ${LEVELS[worstFirst[i]]}` }, count > 0 && String(count))));
  const head = make('tr', {}, ...[`By ${by}`, 'Errors', 'Warnings', 'Notes'].map(text => make('th', { scope: 'col' }, text)));
  const rest = groups.length > SCREENFUL && make('caption', {}, `and ${groups.length - SCREENFUL} more`);
  return make('table', { className: 'tally' }, rest, make('thead', {}, head), make('tbody', {}, ...groups.slice(0, SCREENFUL).map(line)));
}

/** Counts keys by the type of the strategy that won. A report that a program has made has only the totals. @param {Row[]} keys */
function winsOf(keys) {
  if (rows.length === 0) return Object.entries(data.wins ?? {});
  const byWinner = Map.groupBy(keys.filter(row => row.key.winner), row => row.key.winner ?? '');
  return [...byWinner].map(([type, won]) => /** @type {[string, number]} */ ([type, won.length]));
}

/** @param {Shown} shown */
export function summary({ findings: shown, keys }) {
  const wins = winsOf(keys).sort((a, b) => b[1] - a[1]);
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

/** Returns the elements of its view that a finding is about. @param {Finding} f */
export function elementsOf(f) {
  const named = (f.related ?? []).flatMap(({ element }) => element ?? []);
  return named.length > 0 ? named : [f.element].filter(Boolean);
}

/** Calls the page of a trace by its address. @type {(f: Finding, text: string) => string} */
export function withAddress(f, text) {
  const view = data.views[f.view];
  return view?.source && f.page ? text.split(f.page).join(data.pages[view.page].name) : text;
}

/** Says what the key of a finding finds, on a few of its pages. @param {Finding} f */
function whatItFinds(f) {
  const row = rows.find(({ findings }) => findings.includes(f));
  const cells = row?.key.cells.filter(([, judged, , markup]) => judged && data.texts[markup]) ?? [];
  return cells.filter(([, , , , view]) => !f.page || view === f.view).slice(0, 3).map(([column, , , markup]) => ({
    place: `on ${row?.file.pages[column].name} it finds`, message: data.texts[markup], element: 0,
  }));
}

/** @param {Finding} f */
function card(f) {
  const [before, marked, after] = f.excerpt;
  const url = Object.hasOwn(data.ruleURLs, f.rule) && data.ruleURLs[f.rule];
  const view = data.views[f.view];
  const note = (/** @type {{place: string, message: string, element?: number}} */ { place, message, element }) => make('p', {},
    make('span', { className: 'place' }, withAddress(f, place)), ' ', make('code', {}, view && element ? linkToPlace(f.view, element, message, f) : message));
  const [first = 0] = elementsOf(f);
  return make('article', { id: f.id, className: LEVELS[f.level], tabIndex: -1 },
    make('p', { className: 'origin' },
      make('b', {}, LEVELS[f.level]), url ? make('a', { href: url }, f.rule) : f.rule,
      make('a', { href: `#finding=${f.id}`, className: 'place', title: 'A link to this finding' }, f.place),
      view && linkToPlace(f.view, first, `${first ? 'Show it on' : 'Show'} ${data.pages[view.page].name}`, f)),
    make('h3', {}, withAddress(f, f.message)),
    make('pre', {}, before, make('mark', {}, marked), after),
    ...(f.related ?? whatItFinds(f)).map(note),
    Boolean(view?.source && f.page) && make('p', { className: 'place' }, `In the trace: ${f.page}`),
    f.help && make('p', {}, make('b', {}, 'Help: '), f.help));
}

/** Shows the finding that the address names, whatever the filters. @param {Finding[]} shown */
export function findingList(shown) {
  const id = state().get('finding');
  const draw = (/** @type {Finding[]} */ some) => some.map(card);
  const position = shown.findIndex(f => f.id === id);
  if (position >= 0) return screenful('findings', findings, shown, draw, position);
  const named = findings.find(f => f.id === id);
  const remark = named ? 'The filters would leave this finding out.' : 'The finding of this link is not in this report; it may have been mended.';
  return [...(id ? [make('p', { className: 'aside note' }, remark)] : []), ...(named ? [card(named)] : []), ...screenful('findings', findings, shown, draw)];
}
