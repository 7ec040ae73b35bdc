// One browser, one tab and one loopback server, shared by the requests of a run.
import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';

import { chromium, selectors } from 'playwright-core';

import { OracleError } from './errors.mjs';
import { domEngine } from './in-page.mjs';

/**
 * A page is a file on disk with its folder, or markup with the files that it links to.
 * @typedef {{path?: string, html?: string, files?: Record<string, string>}} PageSource
 */

const TIMEOUT_MS = 60_000;

export function findBrowser() {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const found = process.env.DGX_LINT_BROWSER || ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge']
    .flatMap(name => folders.map(folder => path.join(folder, name)))
    .find(existsSync);
  if (!found) throw new OracleError('no_browser', 'no Chromium is on PATH or in DGX_LINT_BROWSER');
  return found;
}

export function browserArguments() {
  return ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', ...process.env.DGX_LINT_BROWSER_ARGS?.match(/\S+/g) ?? []];
}

export class Session {
  /** @type {(name: string) => Promise<string | Buffer | undefined>} */
  #read = async () => undefined;
  #server = createServer(async (request, response) => {
    const name = decodeURIComponent(new URL(request.url ?? '', this.origin).pathname);
    const body = await this.#read(path.posix.normalize(name).slice(1));
    response.writeHead(body === undefined ? 404 : 200, {
      // A saved page that is valid UTF-8 is UTF-8. Without a header, Chromium would guess otherwise.
      'content-type': (name.endsWith('.css') ? 'text/css' : 'text/html') + (typeof body === 'string' || (body && isUtf8(body)) ? '; charset=utf-8' : ''),
      // The parser's scripting flag stays on, and no script runs.
      'content-security-policy': "script-src 'none'",
      'cache-control': 'no-store',
    });
    response.end(body);
  });

  /**
   * @param {import('playwright-core').Browser} browser
   * @param {import('playwright-core').Page} page
   */
  constructor(browser, page) {
    this.browser = browser;
    this.page = page;
  }

  static async start() {
    await selectors.register('dom', domEngine);
    const browser = await chromium.launch({
      executablePath: findBrowser(),
      chromiumSandbox: process.getuid?.() !== 0,
      args: browserArguments(),
    });
    const session = new Session(browser, await browser.newPage({ viewport: { width: 1280, height: 720 } }));
    session.page.setDefaultTimeout(TIMEOUT_MS);
    await once(session.#server.listen(0, '127.0.0.1'), 'listening');
    return session;
  }

  /** @returns {string} */
  get origin() {
    return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (this.#server.address()).port}`;
  }

  /**
   * Serves a page in place of the last one, and returns its URL.
   * @param {PageSource} source
   */
  serve({ path: file, html, files }) {
    if (file !== undefined) {
      this.#read = name => readFile(path.join(path.dirname(file), name)).catch(() => undefined);
      return `${this.origin}/${encodeURIComponent(path.basename(file))}`;
    }
    const all = new Map(Object.entries({ ...files, 'index.html': html }));
    this.#read = async name => all.get(name);
    return `${this.origin}/index.html`;
  }

  /** @param {PageSource} source */
  async open(source) {
    const response = await this.page.goto(this.serve(source));
    if (!response?.ok()) throw new OracleError('no_page', `cannot read the page ${source.path ?? '(it has no "path" or "html")'}`);
    return this.page;
  }

  async close() {
    await this.browser.close();
    this.#server.closeAllConnections();
    this.#server.close();
  }
}
