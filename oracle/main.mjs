// The independent oracle: plain Playwright's answers, for the contract tests.
//
//   node oracle/main.mjs COMMAND [FILE|-]
//
// The input is one JSON request, or an array of them that share a browser; the
// output has the same shape. A failure is {error: {code, message}} on standard
// error, and exit 1.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { text } from 'node:stream/consumers';

import { OracleError } from './errors.mjs';
import { runFlow } from './flow/run.mjs';
import { askFramework } from './frameworks.mjs';
import { inspect } from './inspect.mjs';
import { resolveMap } from './resolve.mjs';
import { Session } from './session.mjs';
import { timeMap } from './time.mjs';

/** @type {Record<string, (session: Session, request: never, folder: string) => Promise<object>>} */
const commands = { framework: askFramework, inspect, resolve: resolveMap, run: runFlow, time: timeMap };

/**
 * @param {string} file
 * @returns {Promise<unknown>}
 */
async function readInput(file) {
  try {
    return JSON.parse(file === '-' ? await text(process.stdin) : await readFile(file, 'utf8'));
  } catch (error) {
    throw new OracleError('invalid_input', `${file}: ${error}`);
  }
}

/** @param {string[]} args */
async function main([name, file = '-']) {
  if (!Object.hasOwn(commands, name)) {
    throw new OracleError('usage', `usage: main.mjs ${Object.keys(commands).join('|')} [FILE|-]`);
  }
  const input = await readInput(file);
  const session = await Session.start();
  try {
    const answers = [];
    for (const request of [input].flat()) {
      answers.push(await commands[name](session, /** @type {never} */ (request), path.dirname(file)));
    }
    console.log(JSON.stringify(Array.isArray(input) ? answers : answers[0]));
  } finally {
    await session.close();
  }
}

main(process.argv.slice(2)).catch(error => {
  console.error(JSON.stringify({ error: OracleError.from(error) }));
  process.exitCode = 1;
});
