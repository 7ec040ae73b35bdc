// The report's data, and what every view is made of. The address holds all state, so reload and a shared link show the same thing.
export const LEVELS = ['', 'note', 'warning', 'error'];
export const FILTERS = ['search', 'level', 'rule', 'file'];
/** How many entries are drawn at a time. */
export const SCREENFUL = 50;

export const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
export const state = () => new URLSearchParams(location.hash.slice(1));

const worstFirst = (/** @type {Finding[]} */ some) => some.toSorted((a, b) => b.level - a.level);

export async function unpack(base64 = '') {
  const bytes = Uint8Array.from(atob(base64), character => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
}

/** That of a large report is packed. @type {ReportData | string} */
const stored = JSON.parse(part('#data').textContent ?? '');
/** @type {ReportData} */
export const data = typeof stored === 'string' ? JSON.parse(await unpack(stored)) : stored;
export const findings = worstFirst(data.findings);
/** @type {Row[]} */
export const rows = data.files.flatMap(file => file.keys.map(key => {
  const own = new Set(key.findings?.map(([finding]) => data.findings[finding]));
  return { file, key, findings: worstFirst([...own]) };
}));

/**
 * Makes an element. Strings become text, never markup.
 * @param {string} tag
 * @param {Record<string, string | number>} properties
 * @param {(Node | string | false | undefined)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(child => child !== false && child !== undefined));
  return element;
}

/** Returns the address of the present filters with some changes. @param {Record<string, string | number>} changes */
export function address(changes) {
  const next = state();
  for (const [name, value] of Object.entries({ finding: '', from: '', picture: '', element: '', ...changes })) {
    if (value === '') next.delete(name);
    else next.set(name, String(value));
  }
  return `#${next}`;
}

/** @type {(changes: Record<string, string | number>, text: string, className?: string) => HTMLElement} */
export const link = (changes, text, className = '') => make('a', { href: address(changes), className }, text);
/** @type {(finding: Finding, text: string, className: string) => HTMLElement} */
export const linkTo = (finding, text, className) => link({ view: 'findings', finding: finding.id }, text, className);
/** Leads to an element in the picture of its page. @type {(view: number, element: number, text: string, finding?: Finding) => HTMLElement} */
export const linkToPlace = (view, element, text, finding) => link({ view: 'page', picture: view, element: element || '', finding: finding?.id ?? '' }, text);

export const NO_FILTERS = Object.fromEntries(FILTERS.map(name => [name, '']));

/** @type {(what: string, all: unknown[]) => HTMLElement} */
export function nothing(what, all) {
  return all.length === 0 ? make('p', {}, `There are no ${what}.`) : make('p', {}, `No ${what} pass the filters. `, link(NO_FILTERS, 'Clear them'));
}

/**
 * Draws the screenful of a list that holds an entry, with links to the next and the previous.
 * @template Entry
 * @param {string} what
 * @param {unknown[]} all
 * @param {Entry[]} shown
 * @param {(some: Entry[]) => HTMLElement[]} draw
 */
export function screenful(what, all, shown, draw, position = Number(state().get('from')) || 0) {
  if (shown.length === 0) return [nothing(what, all)];
  const from = Math.floor(Math.max(Math.min(position, shown.length - 1), 0) / SCREENFUL) * SCREENFUL;
  const to = Math.min(from + SCREENFUL, shown.length);
  const pager = () => make('p', { className: 'pager' }, `${from + 1} to ${to} of ${shown.length} ${what}`,
    from > 0 && link({ view: what, from: String(from - SCREENFUL) }, 'Previous'),
    to < shown.length && link({ view: what, from: String(to) }, 'Next'));
  return [pager(), ...draw(shown.slice(from, to)), ...(shown.length > SCREENFUL ? [pager()] : [])];
}
