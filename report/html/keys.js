import { LEVELS, data, linkTo, linkToPlace, make } from './parts.js';

/** A label leads to the finding of its strategy on that page, or else to the key's. The markup leads to its element. @type {(row: Row, column: number) => HTMLElement} */
function cell({ file, key, findings }, column) {
  const found = key.cells.find(([at]) => at === column);
  if (!found) return make('td', { className: 'quiet' }, data.pages[file.pages[column].page].failure && 'not read');
  const [, judged, states, markup, view, element] = found;
  const about = (/** @type {number} */ page) => findings.filter(f => judged && key.findings?.some(([i, at]) => data.findings[i] === f && at === page));
  const here = about(column), anywhere = about(-1);
  const labels = data.texts[states].split(',').filter(Boolean).map((text, i, all) => {
    const [className] = text.split(' ');
    // Code has one locator to a key, and its findings name no strategy.
    const isOfStrategy = (/** @type {Finding} */ f) => f.strategy === i || all.length === 1;
    const own = [...here, ...anywhere].find(isOfStrategy) ?? here.find(f => f.strategy < 0);
    return own ? linkTo(own, `#${i + 1} ${text}`, `label ${className} ${LEVELS[own.level]}`) : make('span', { className: `label ${className}` }, `#${i + 1} ${text}`);
  });
  const shown = data.texts[markup] && make('code', {}, view >= 0 ? linkToPlace(view, element, data.texts[markup]) : data.texts[markup]);
  const isExcused = key.accepted && here.length + anywhere.length === 0;
  return make('td', { className: judged && !isExcused ? 'judged' : '' }, ...labels, shown);
}

/** Draws some rows of one file, with the pages that have something to say of them. @param {Row[]} some */
function grid(some) {
  const { file } = some[0];
  const used = new Set(some.flatMap(({ key }) => key.cells.map(([column]) => column)));
  const columns = [...file.pages.keys()].filter(i => used.has(i) || data.pages[file.pages[i].page].failure);
  const line = (/** @type {Row} */ row) => make('tr', {},
    make('th', { scope: 'row' }, make('b', {}, row.key.title), row.key.line !== undefined && make('span', { className: 'place' }, `line ${row.key.line} `),
      ...row.findings.map(f => linkTo(f, `${LEVELS[f.level]}: ${f.rule}`, `label ${LEVELS[f.level]}`)),
      ...(row.key.accepted ?? []).map(rule => make('span', { className: 'label' }, `in the baseline: ${rule}`)),
      make('ol', {}, ...row.key.strategies.map(strategy => make('li', {}, strategy)))),
    ...columns.map(column => cell(row, column)));
  const head = make('tr', {}, ...['Key', ...columns.map(i => file.pages[i].name)].map(text => make('th', { scope: 'col' }, text)));
  const table = make('table', {}, make('thead', {}, head), make('tbody', {}, ...some.map(line)));
  return make('section', {}, make('h2', {}, file.name), make('div', { className: 'grid', role: 'region', ariaLabel: file.name, tabIndex: 0 }, table));
}

/** @param {Row[]} some */
export function grids(some) {
  const legend = 'Each number is one of the key’s strategies. “Differs” lands on another element, and “blocked” has no scope. A key is judged where its cell is shaded.';
  return [make('p', { className: 'quiet' }, legend), ...[...Map.groupBy(some, row => row.file).values()].map(grid)];
}
