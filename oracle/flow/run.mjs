// The run command: a flow on the files of a folder, with scripts off and submissions held back.
import { readFile } from 'node:fs/promises';
import path from 'node:path';

import { OracleError } from '../errors.mjs';
import { NOTHING_SUBMITTED } from './captures.mjs';
import { StepFailure } from './failure.mjs';
import { Player } from './ops.mjs';
import { validate } from './schema.mjs';

/** @import { Session } from '../session.mjs' */
/** @import { Capture, Flow } from './schema.mjs' */

/**
 * @param {Player} player
 * @param {Capture | undefined} capture
 */
async function makeCapture(player, capture) {
  if (!capture) return {};
  const recorder = await player.recorder();
  if (capture.type === 'submit_result') return await recorder.evaluate(({ last }) => last) ?? NOTHING_SUBMITTED;
  const form = await (await player.form(capture.form_selector)).elementHandle();
  const described = await recorder.evaluate(({ describe }, element) => describe(/** @type {HTMLFormElement} */ (element)), form);
  return { form_selector: capture.form_selector ?? null, ...described };
}

/**
 * @param {Session} session
 * @param {Flow} flow
 * @param {string} folder
 */
async function play(session, flow, folder) {
  if (!Array.isArray(flow?.steps) || flow.base_url !== undefined) throw new OracleError('invalid_input', 'a flow needs "steps", and no "base_url"');
  validate(flow);
  session.serve({ path: path.join(folder, 'index.html') });
  const map = flow.map === undefined ? {} : JSON.parse(await readFile(path.join(folder, flow.map), 'utf8'));
  const player = new Player(session.page, session.origin, map);
  await player.visit(flow.initial_path);
  let done = 0;
  try {
    for (; done < flow.steps.length; done++) await player.perform(flow.steps[done]);
    return await makeCapture(player, flow.capture);
  } catch (error) {
    throw error instanceof StepFailure ? Object.assign(error, { step: done }) : error;
  }
}

/**
 * A bare flow fails the command with its step. For {flow, folder}, a failed step is an answer like any other, with the time taken.
 * @param {Session} session
 * @param {Flow | {flow: Flow, folder: string}} request
 * @param {string} folder that of the input file
 */
export async function runFlow(session, request, folder) {
  if (!request || !('flow' in request)) return play(session, request, folder);
  const started = performance.now();
  const outcome = await play(session, request.flow, request.folder).then(
    capture => ({ capture }),
    error => (error instanceof StepFailure ? { error } : Promise.reject(error)),
  );
  return { ...outcome, seconds: (performance.now() - started) / 1000 };
}
