// The inspect command: what resolve gives, and the computed styles that dgx-lint's cascade has to equal.
import { resolveMap } from './resolve.mjs';

/** @import { Session } from './session.mjs' */

/** Runs in the page: a line for each element, in shadow-including tree order. */
function computedStyles() {
  /** @type {(root: Document | ShadowRoot) => Element[]} */
  const below = root => [...root.querySelectorAll('*')]
    .flatMap(element => (element.shadowRoot instanceof ShadowRoot ? [element, ...below(element.shadowRoot)] : [element]));
  return below(document).map(element => [null, '::before', '::after'].map(pseudo => {
    const { display, visibility, contentVisibility, content } = getComputedStyle(element, pseudo);
    return [display, visibility, contentVisibility, content].join(', ');
  }).join('; '));
}

/**
 * @param {Session} session
 * @param {Parameters<typeof resolveMap>[1]} request
 */
export async function inspect(session, request) {
  return { ...await resolveMap(session, request), styles: await session.page.evaluate(computedStyles) };
}
