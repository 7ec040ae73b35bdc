// Each op as plain Playwright calls.
import { locate } from '../strategies.mjs';
import { installRecorder } from './captures.mjs';
import { StepFailure } from './failure.mjs';

/** @import { JSHandle, Locator, Page } from 'playwright-core' */
/** @import { Definition } from '../resolve.mjs' */
/** @import { Root } from '../strategies.mjs' */
/** @import { Recorder } from './captures.mjs' */
/** @import { Step } from './schema.mjs' */

// No script runs, so what is refused at first stays refused. The longer wait is for a machine too busy to have said why.
const WAITS_MS = [400, 20_000];
const REFUSALS = ['is not visible', 'is not enabled', 'is not editable', 'Element is not a', 'inert', 'intercepts pointer', 'outside of the viewport',
  'cannot be filled', 'Cannot type text', 'Not a checkbox', 'Cannot uncheck', 'did not change its state'];

/** @param {(options: {timeout: number}) => Promise<unknown>} action */
async function act(action) {
  for (const timeout of WAITS_MS) {
    try {
      await action({ timeout });
      return;
    } catch (error) {
      const message = String(error);
      if (message.includes('did not find some options')) throw new StepFailure('not_found', message);
      if (REFUSALS.some(reason => message.includes(reason))) throw new StepFailure('not_actionable', message);
      if (timeout === WAITS_MS.at(-1)) throw error;
    }
  }
}

/**
 * A click that times out may have been made, and must not be made twice. So only its trial is hurried.
 * @param {(options: {timeout?: number, trial?: boolean}) => Promise<unknown>} action
 */
async function actOnce(action) {
  await act(wait => action({ ...wait, trial: true }));
  await act(() => action({}));
}

/** @param {Locator} locator */
async function single(locator) {
  const count = await locator.count().catch(error => { throw new StepFailure('invalid_step', String(error)); });
  if (count !== 1) throw new StepFailure(count === 0 ? 'not_found' : 'ambiguous', `${locator} matches ${count} elements`);
  return locator;
}

export class Player {
  /** @type {Root[]} */
  #scopes = [];
  /** @type {JSHandle<Recorder> | undefined} */
  #recorder;

  /**
   * @param {Page} page
   * @param {string} origin
   * @param {Record<string, Definition>} map
   */
  constructor(page, origin, map) {
    this.page = page;
    this.origin = origin;
    this.map = map;
  }

  /** The recorder of the document that is open, which a link may have replaced. */
  async recorder() {
    if (!await this.#recorder?.evaluate(() => true).catch(() => false)) this.#recorder = undefined;
    this.#recorder ??= await this.page.evaluateHandle(installRecorder);
    return this.#recorder;
  }

  /** @param {string} path */
  async visit(path) {
    const response = await this.page.goto(this.origin + path).catch(() => null);
    if (!response?.ok()) throw new StepFailure('not_found', `there is no page ${path}`);
    this.#scopes = [this.page];
    await this.recorder();
  }

  /** @param {string | undefined} selector */
  async form(selector) {
    const form = await single(selector === undefined ? this.page.locator('form').first() : this.page.locator(`css=${selector}`));
    if (!await form.evaluate(element => element instanceof HTMLFormElement)) throw new StepFailure('not_actionable', `${form} is no form`);
    return form;
  }

  /**
   * @param {Root} root
   * @param {string} key
   * @returns {Promise<Locator>}
   */
  async #byKey(root, key) {
    const { scopeKey, tries } = this.map[key];
    const scope = scopeKey === undefined ? root : (await this.#byKey(root, scopeKey)).first();
    for (const strategy of tries) {
      if (await locate(scope, strategy).count() > 0) return locate(scope, strategy);
    }
    throw new StepFailure('not_found', `the key ${key} matches nothing`);
  }

  /** @param {Step} step */
  async #element(step) {
    return single(await this.#matches(step));
  }

  /** @param {Step} step */
  async #matches({ op, key, locator, label, from, text, role = op === 'click_button' ? 'button' : undefined, name = text, selector, exact = true }) {
    const scope = this.#scopes[this.#scopes.length - 1];
    const found = [];
    if (key !== undefined) found.push(await this.#byKey(scope, key));
    else if (locator !== undefined) found.push(locate(scope, { type: 'playwright', locator }));
    else if (role !== undefined) found.push(locate(scope, { type: 'role', role, name, exact }));
    else if (text !== undefined) found.push(scope.getByText(text, { exact }));
    else if ((label ?? from) !== undefined) found.push(scope.getByLabel(label ?? from ?? '', { exact }));
    if (selector !== undefined) found.unshift(scope.locator(`css=${selector}`));
    return found.reduce((all, next) => all.and(next));
  }

  /** @param {Step} step */
  async #waitFor(step) {
    const { state = 'visible' } = step, matches = await this.#matches(step);
    const counted = await (state === 'visible' || state === 'hidden' ? matches.filter({ visible: true }) : matches).count();
    if ((counted === 0) === (state === 'hidden' || state === 'detached')) return;
    throw new StepFailure(await matches.count() === 0 ? 'not_found' : 'not_actionable', `${matches} is not ${state}`);
  }

  /** @param {Step} step */
  async #press(step) {
    const namesElement = Object.keys(step).length > 2;
    await (namesElement ? await this.#element(step) : this.page.keyboard).press(step.keys ?? '');
    return this.page.waitForLoadState();
  }

  /** @param {Step} step */
  async #select(step) {
    const list = await this.#element(step);
    const wishes = [step.option ?? []].flat();
    const texts = await list.locator('option').evaluateAll(options => /** @type {HTMLOptionElement[]} */ (options).map(o => `${o.label}\0${o.value}`.toLowerCase()));
    const options = wishes.map(wish => (step.exact_option === false ? { index: texts.findIndex(text => text.includes(wish.toLowerCase())) } : { label: wish }));
    await act(wait => list.selectOption(options, wait));
  }

  /** @param {Step} step */
  async #submit({ form_selector, submitter_selector }) {
    const form = await this.form(form_selector);
    const submitter = submitter_selector === undefined ? null : await (await single(this.page.locator(`css=${submitter_selector}`))).elementHandle();
    await form.evaluate((element, button) => HTMLFormElement.prototype.requestSubmit.call(element, /** @type {HTMLElement | null} */ (button)), submitter)
      .catch(error => { throw new StepFailure('not_actionable', String(error)); });
  }

  /** @param {Step} step */
  async perform(step) {
    if (step.op.includes('click') || step.op === 'press' || step.op === 'submit') {
      await (await this.recorder()).evaluate(recorder => { recorder.last = null; });
    }
    if (step.op === 'visit') return this.visit(step.path ?? '');
    if (step.op === 'submit') return this.#submit(step);
    if (step.op === 'select') return this.#select(step);
    if (step.op === 'press') return this.#press(step);
    if (step.op === 'wait_for') return this.#waitFor(step);
    if (step.mode === 'pop') return void this.#scopes.pop();
    const element = await this.#element(step);
    switch (step.op) {
      case 'within':
        return void this.#scopes.push(await element.evaluate(e => e.matches('iframe, frame')) ? element.contentFrame() : element);
      case 'fill_in':
        return act(wait => element.fill(String(step.value), wait));
      case 'hover':
        return act(wait => element.hover(wait));
      case 'double_click':
        return actOnce(wait => element.dblclick(wait));
      case 'right_click':
        return actOnce(wait => element.click({ ...wait, button: 'right' }));
      case 'click':
      case 'click_button':
        await actOnce(wait => element.click(wait));
        return this.page.waitForLoadState();
      default:
        return actOnce(wait => element.setChecked(step.op !== 'uncheck', wait));
    }
  }
}
