// The resolve command: {map, page} gives {results: [{key, element, attempts}]}, as dgx-lint resolve prints them.
import { OracleError } from './errors.mjs';
import { describe } from './in-page.mjs';
import { locate } from './strategies.mjs';

/** @import { Locator } from 'playwright-core' */
/** @import { PageSource, Session } from './session.mjs' */
/** @import { Root, Strategy } from './strategies.mjs' */

/**
 * @typedef {{scopeKey?: string, tries: Strategy[]}} Definition
 * @typedef {{type: string, count: number, paths: string[], error?: string}} Attempt
 * @typedef {{element: string | null, attempts: Attempt[], inside?: Root}} Resolution
 */

/**
 * @param {Root | undefined} scope
 * @param {Strategy} strategy
 * @returns {Promise<Attempt>}
 */
async function attempt(scope, strategy) {
  const miss = { type: strategy.type, count: 0, paths: [] };
  if (!scope) return miss;
  try {
    return { ...miss, ...await locate(scope, strategy).evaluateAll(describe) };
  } catch (error) {
    // Playwright words its own refusals in many ways.
    const rejection = (strategy.type === 'playwright' ? /.+/ : /(Syntax|Type|Namespace)Error.*/).exec(String(error));
    if (!rejection) throw error;
    return { ...miss, error: rejection[0] };
  }
}

/**
 * @param {Root | undefined} scope
 * @param {Strategy[]} tries
 * @returns {Promise<Resolution>}
 */
async function resolveIn(scope, tries) {
  const attempts = await Promise.all(tries.map(strategy => attempt(scope, strategy)));
  const winner = attempts.findIndex(({ count }) => count > 0);
  if (!scope || winner < 0) return { element: null, attempts };
  const [element] = attempts[winner].paths;
  /** @type {Locator} */
  const found = locate(scope, tries[winner]).first();
  const inside = /\/i?frame\[\d+\]$/.test(element) ? found.contentFrame() : found;
  return { element, attempts, inside };
}

/**
 * @param {Session} session
 * @param {{map?: Record<string, Definition>, page?: PageSource} | null} request
 */
export async function resolveMap(session, request) {
  if (!request?.map || !request.page) throw new OracleError('invalid_input', 'a request needs "map" and "page"');
  const definitions = new Map(Object.entries(request.map).filter(([key]) => key !== '$schema'));
  const top = await session.open(request.page);
  /** @type {Map<string, Promise<Resolution>>} */
  const started = new Map();

  /**
   * @param {string} key
   * @param {string[]} waiting the keys that this one is the scope of
   * @returns {Promise<Resolution>}
   */
  function resolveKey(key, waiting) {
    const definition = definitions.get(key);
    if (!definition || waiting.includes(key)) return Promise.resolve({ element: null, attempts: [] });
    const { scopeKey, tries } = definition;
    const resolution = started.get(key) ?? (scopeKey === undefined
      ? resolveIn(top, tries)
      : resolveKey(scopeKey, [...waiting, key]).then(({ inside }) => resolveIn(inside, tries)));
    started.set(key, resolution);
    return resolution;
  }

  const results = await Promise.all([...definitions.keys()].map(async key => {
    const { element, attempts } = await resolveKey(key, []);
    return { key, element, attempts };
  }));
  return { results };
}
