// The time command: Playwright at its quickest, for the benchmark. It only counts, with every query in flight at once.
import { OracleError } from './errors.mjs';
import { locate } from './strategies.mjs';

/** @import { Definition } from './resolve.mjs' */
/** @import { PageSource, Session } from './session.mjs' */
/** @import { Root } from './strategies.mjs' */

/**
 * @param {Session} session
 * @param {{map?: Record<string, Definition>, page?: PageSource} | null} request
 */
export async function timeMap(session, request) {
  if (!request?.map || !request.page) throw new OracleError('invalid_input', 'a request needs "map" and "page"');
  const started = performance.now();
  const definitions = new Map(Object.entries(request.map).filter(([key]) => key !== '$schema'));
  const page = await session.open(request.page);

  /**
   * @param {Definition} definition
   * @param {number} depth ends a loop of scopes
   * @returns {Root}
   */
  function rootOf({ scopeKey }, depth) {
    const scope = scopeKey === undefined || depth > definitions.size ? undefined : definitions.get(scopeKey);
    return scope ? locate(rootOf(scope, depth + 1), scope.tries[0]).first() : page;
  }

  // An invalid query has cost its time too.
  await Promise.allSettled([...definitions.values()].flatMap(definition =>
    definition.tries.map(async strategy => locate(rootOf(definition, 0), strategy).count())));
  return { seconds: (performance.now() - started) / 1000 };
}
