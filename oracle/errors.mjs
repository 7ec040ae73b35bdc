/** A failure with a code that tests can compare. */
export class OracleError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof OracleError ? error : new OracleError('failed', String(error));
  }

  toJSON() {
    return { ...this, message: this.message };
  }
}
