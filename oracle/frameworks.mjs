// The answers of jQuery, Testing Library, Selenium, WebdriverIO and Puppeteer.
// Each query is a line of a test, which is run here as it is written.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';

import { Builder, By } from 'selenium-webdriver';
import chrome from 'selenium-webdriver/chrome.js';

import { OracleError } from './errors.mjs';
import { browserArguments, findBrowser } from './session.mjs';

/**
 * @typedef {import('./session.mjs').Session} Session
 * @typedef {{framework: string, page: import('./session.mjs').PageSource, queries: string[]}} Request
 * @typedef {number[] | null} Answer the matches as indexes among the document's elements, or null if the query throws
 */

const require = createRequire(import.meta.url);
const indexes = 'const all = [...document.querySelectorAll("*")]; return arguments[0].map(element => all.indexOf(element))';

/**
 * @param {Session} session
 * @param {Request} request
 * @returns {Promise<{answers: Answer[]}>}
 */
export async function askFramework(session, request) {
  const ask = { selenium: askSelenium, webdriverio: askWebdriverIO, puppeteer: askPuppeteer }[request.framework] ?? askInPage;
  return { answers: await ask(session, request) };
}

/**
 * Cypress's get() and its traversals are jQuery's, under the same names.
 * @param {Session} session
 * @param {Request} request
 */
async function askInPage(session, { page: source, queries }) {
  const page = await session.open(source);
  for (const script of ['jquery/dist/jquery.js', '@testing-library/dom/dist/@testing-library/dom.umd.js']) {
    await page.evaluate(`(() => { ${await readFile(require.resolve(script), 'utf8')}\n})()`);
  }
  /** @type {Answer[]} */
  const answers = [];
  for (const query of queries) {
    answers.push(await page.evaluate(`{
      const { screen, within } = TestingLibraryDom, cy = { get: selector => jQuery(document).find(selector) };
      const all = [...document.querySelectorAll('*')];
      try { [...${query}].map(element => all.indexOf(element)) } catch { null }
    }`));
  }
  return answers;
}

/**
 * @param {Session} session
 * @param {Request} request
 */
async function askSelenium(session, { page, queries }) {
  const driver = await startDriver();
  try {
    await driver.get(session.serve(page));
    /** @type {Answer[]} */
    const answers = [];
    for (const query of queries) {
      const found = await new Function('driver', 'By', `return ${query}`)(driver, By).catch(() => null);
      answers.push(found && await driver.executeScript(indexes, found));
    }
    return answers;
  } finally {
    await driver.quit();
  }
}

/**
 * @param {Session} session
 * @param {Request} request
 */
async function askWebdriverIO(session, { page, queries }) {
  const { remote } = await import('webdriverio');
  const service = driverService().build();
  try {
    const { hostname, port } = new URL(await service.start());
    const chromeOptions = { binary: findBrowser(), args: headless() };
    const capabilities = { browserName: 'chrome', 'goog:chromeOptions': chromeOptions, 'wdio:enforceWebDriverClassic': true };
    const browser = await remote({ hostname, port: Number(port), capabilities, logLevel: 'silent' });
    await browser.url(session.serve(page));
    /** @type {Answer[]} */
    const answers = [];
    for (const query of queries) {
      const found = await new Function('browser', `return ${query}.getElements()`)(browser).catch(() => null);
      answers.push(found && await browser.executeScript(indexes, [[...found].map(({ elementId }) => ({ [elementKey]: elementId }))]));
    }
    await browser.deleteSession();
    return answers;
  } finally {
    await service.kill();
  }
}

// WebDriver's standard names an element by this key.
const elementKey = 'element-6066-11e4-a52e-4f735466cecf';

/**
 * @param {Session} session
 * @param {Request} request
 */
async function askPuppeteer(session, { page: source, queries }) {
  const { launch } = await import('puppeteer-core');
  const browser = await launch({ executablePath: findBrowser(), args: headless() });
  try {
    const page = await browser.newPage();
    await page.goto(session.serve(source));
    /** @type {Answer[]} */
    const answers = [];
    for (const query of queries) {
      const found = await new Function('page', `return ${query}`)(page).catch(() => null);
      answers.push(found && await page.evaluate((...elements) => elements.map(element => [...document.querySelectorAll('*')].indexOf(element)), ...found));
    }
    return answers;
  } finally {
    await browser.close();
  }
}

const headless = () => ['--headless', '--window-size=1280,720', ...browserArguments(), ...process.getuid?.() === 0 ? ['--no-sandbox'] : []];

// Both programs are named, so that no library downloads either.
function driverService() {
  const program = (process.env.PATH ?? '').split(path.delimiter).map(folder => path.join(folder, 'chromedriver')).find(existsSync);
  if (!program) throw new OracleError('no_browser', 'no chromedriver is on PATH');
  return new chrome.ServiceBuilder(program);
}

function startDriver() {
  const options = new chrome.Options();
  options.setChromeBinaryPath(findBrowser());
  options.addArguments(...headless());
  return new Builder().disableEnvironmentOverrides().forBrowser('chrome').setChromeOptions(options).setChromeService(driverService()).build();
}
