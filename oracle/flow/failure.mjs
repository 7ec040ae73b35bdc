import { OracleError } from '../errors.mjs';

/** A step that failed, as opposed to a run that could not be done. */
export class StepFailure extends OracleError {
  /**
   * @param {'invalid_step' | 'not_found' | 'ambiguous' | 'not_actionable'} code
   * @param {string} message
   * @param {number} [step]
   */
  constructor(code, message, step = -1) {
    super(code, message);
    this.step = step;
  }
}
