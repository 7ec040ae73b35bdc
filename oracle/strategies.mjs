// Each strategy of a selector map as a Playwright locator.
import { runInNewContext } from 'node:vm';

import { OracleError } from './errors.mjs';

/** @import { FrameLocator, Locator, Page } from 'playwright-core' */

/**
 * @typedef {Page | FrameLocator | Locator} Root
 * @typedef {{type: string, exact?: boolean, caseSensitive?: boolean, normalizeWhitespace?: boolean} & Partial<Record<
 *   'role' | 'name' | 'label' | 'text' | 'id' | 'testId' | 'key' | 'attribute' | 'value' |
 *   'css' | 'selector' | 'xpath' | 'expression' | 'locator', string>>} Strategy
 */

/**
 * Without `exact`, a name or a label is the whole string in any case, which Playwright can only say as a pattern.
 * @param {string} text
 * @param {boolean | undefined} exact
 */
function wholeByDefault(text, exact) {
  if (exact !== undefined) return text;
  /** @type {(word: string) => string} */
  const escape = word => word.replace(/[!-/:-@[-`{-~]/g, mark => `\\x${mark.charCodeAt(0).toString(16)}`);
  return new RegExp(`^\\s*${text.trim().split(/\s+/).map(escape).join('\\s+')}\\s*$`, 'i');
}

/**
 * @param {Root} root
 * @param {{css?: string, xpath?: string, attribute?: string, value?: string}} query
 */
function byDOM(root, query) {
  // Playwright's selector parser would read quotes and >> in the query.
  return root.locator(`dom=${encodeURIComponent(JSON.stringify(query)).replaceAll("'", '%27')}`);
}

/**
 * Unlike dgx-lint, the oracle runs an expression, so give it only maps that you trust.
 * @param {Root} root
 * @param {Strategy} strategy
 * @returns {Locator}
 */
function byPlaywright(root, { locator, selector }) {
  const start = 'owner' in root ? root.owner() : root;
  const page = 'page' in start ? start.page() : start;
  /** @type {Locator} */
  const found = locator === undefined
    ? page.locator(selector ?? '')
    : runInNewContext(locator.startsWith('page.') ? locator : `page.${locator}`, { page });
  return 'goto' in root ? found : root.locator(found);
}

/**
 * @param {Root} root
 * @param {Strategy} strategy
 * @returns {Locator}
 */
export function locate(root, strategy) {
  const { type, exact, name, label, text } = strategy;
  if ('caseSensitive' in strategy || 'normalizeWhitespace' in strategy || (type === 'role' && (label ?? text) !== undefined)) {
    throw new OracleError('unsupported', `Playwright has no counterpart of ${JSON.stringify(strategy)}`);
  }
  switch (type) {
    case 'role':
      return root.getByRole(/** @type {Parameters<Page['getByRole']>[0]} */ (strategy.role),
        { name: name === undefined ? name : wholeByDefault(name, exact), exact });
    case 'text':
      return root.getByText(text ?? '', { exact });
    case 'label':
      return root.getByLabel(wholeByDefault(label ?? '', exact), { exact });
    case 'dataAttr':
      return byDOM(root, { attribute: strategy.key ?? strategy.attribute, value: strategy.value });
    case 'testId':
      return byDOM(root, { attribute: strategy.attribute ?? 'data-testid', value: strategy.testId });
    case 'id':
    case 'name':
      return byDOM(root, { attribute: type, value: strategy[type] });
    case 'css':
      return byDOM(root, { css: strategy.css ?? strategy.selector });
    case 'xpath':
      return byDOM(root, { xpath: strategy.xpath ?? strategy.expression });
    case 'playwright':
      return byPlaywright(root, strategy);
    default:
      throw new OracleError('invalid_input', `unknown strategy type ${JSON.stringify(type)}`);
  }
}
