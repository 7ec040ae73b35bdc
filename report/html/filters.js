import { FILTERS, LEVELS, data, findings, rows, state } from './parts.js';

/** Returns the findings, keys and pages that pass the filters. Each word may stand anywhere in an entry. @returns {Shown} */
export function filtered() {
  const [search, level, rule, file] = FILTERS.map(name => state().get(name) ?? '');
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const mentions = (/** @type {() => string[]} */ texts) => {
    const text = words.length > 0 ? texts().join('\n').toLowerCase() : '';
    return words.every(word => text.includes(word));
  };
  const isOfKind = (/** @type {Finding} */ f) => f.level >= LEVELS.indexOf(level) && (!rule || f.members.some(member => member.rule === rule));
  const textsOf = (/** @type {Finding} */ f) => [
    f.message, f.rule, f.place, f.key, f.page, data.pages[data.views[f.view]?.page]?.name ?? '', ...(f.related ?? []).map(r => r.message),
  ];
  const textsOfRow = (/** @type {Row} */ row) => [
    row.file.name, row.key.title, ...row.key.strategies, ...row.findings.flatMap(textsOf),
    ...row.key.cells.flatMap(([column, , , markup]) => [row.file.pages[column].name, data.texts[markup]]),
  ];
  // A key's finding may stand in a file of constants.
  const isInFile = (/** @type {Row} */ row) => !file || row.file.name === file || row.findings.some(f => f.file === file);
  const hasKind = (/** @type {Row} */ row) => !(level || rule) || row.findings.some(isOfKind);
  const pagesOfFile = new Set(data.files.filter(({ name }) => name === file).flatMap(({ pages }) => pages.map(({ page }) => page)));
  const narrowed = (/** @type {CheckedPage} */ page) => ({
    ...page,
    listed: page.unreached.filter(([title, markup]) => mentions(() => [page.name, data.texts[title], data.texts[markup]])),
  });
  return {
    findings: findings.filter(f => isOfKind(f) && (!file || f.members.some(member => member.file === file)) && mentions(() => textsOf(f))),
    keys: rows.filter(row => isInFile(row) && hasKind(row) && mentions(() => textsOfRow(row))),
    pages: data.pages.filter((_, i) => !file || pagesOfFile.has(i)).map(narrowed).filter(page => page.listed.length > 0 || mentions(() => [page.name])),
  };
}
