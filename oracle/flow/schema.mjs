// What a well-formed step is, written apart from dgx-lint's JSON Schema so that the two check each other.
import { StepFailure } from './failure.mjs';

/**
 * @typedef {{op: string, value?: string | number | boolean, option?: string | string[], exact?: boolean, exact_option?: boolean}
 *   & Partial<Record<'path' | 'mode' | 'selector' | 'label' | 'from' | 'text' | 'role' | 'name' | 'key' | 'locator' | 'keys' | 'state'
 *   | 'form_selector' | 'submitter_selector', string>>} Step
 * @typedef {{type: string, form_selector?: string}} Capture
 * @typedef {{initial_path: string, steps: Step[], capture?: Capture, map?: string, base_url?: string}} Flow
 */

const ANY_ELEMENT = 'key locator role name text label selector exact';

/** The fields of each op. A ! marks one that is required, and of those marked |, exactly one is. */
const fieldsByOp = new Map(Object.entries({
  visit: 'path!',
  within: 'mode! selector key locator',
  fill_in: 'label| key| locator| value! selector exact',
  check: 'label| key| locator| selector exact',
  uncheck: 'label| key| locator| selector exact',
  choose: 'label| key| locator| selector exact',
  select: 'from| key| locator| option! selector exact exact_option',
  click_button: 'text| key| locator| selector exact',
  click: ANY_ELEMENT,
  double_click: ANY_ELEMENT,
  right_click: ANY_ELEMENT,
  hover: ANY_ELEMENT,
  press: `keys! ${ANY_ELEMENT}`,
  wait_for: `state ${ANY_ELEMENT}`,
  submit: 'form_selector submitter_selector',
}));

/**
 * @param {string} field
 * @param {unknown} value
 */
function fits(field, value) {
  switch (field) {
    case 'exact':
    case 'exact_option':
      return typeof value === 'boolean';
    case 'value':
      return ['string', 'number', 'boolean'].includes(typeof value);
    case 'option':
      return [value].flat().length > 0 && [value].flat().every(option => typeof option === 'string');
    case 'mode':
      return value === 'push' || value === 'pop';
    default:
      return typeof value === 'string' && (field !== 'path' || value.startsWith('/'));
  }
}

/** @param {Step} step */
function isWellFormed(step) {
  const fields = fieldsByOp.get(step?.op)?.split(' ');
  if (!fields) return false;
  /** @type {(mark: string) => string[]} */
  const marked = mark => fields.filter(field => field.endsWith(mark)).map(field => field.slice(0, -1));
  const known = new Set(['op', ...fields.map(field => field.replace(/[!|]$/, ''))]);
  const narrows = 'selector' in step || 'key' in step || 'locator' in step;
  return Object.entries(step).every(([field, value]) => known.has(field) && fits(field, value))
    && marked('!').every(field => field in step)
    && (marked('|').length === 0 || marked('|').filter(field => field in step).length === 1)
    && (step.op !== 'within' || narrows === (step.mode === 'push'));
}

/**
 * Refuses an invalid flow before any of it runs.
 * @param {Flow} flow
 */
export function validate({ steps, capture }) {
  let scopes = 0;
  for (const [index, step] of steps.entries()) {
    if (step?.op === 'visit') scopes = 0;
    if (step?.op === 'within') scopes += step.mode === 'push' ? 1 : -1;
    if (!isWellFormed(step) || scopes < 0) throw new StepFailure('invalid_step', JSON.stringify(step), index);
  }
  if (capture && capture.type !== 'form_snapshot' && capture.type !== 'submit_result') {
    throw new StepFailure('invalid_step', JSON.stringify(capture), steps.length);
  }
}
