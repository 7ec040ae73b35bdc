// The two captures. Their functions run in the page.

/**
 * @typedef {{describe: (form: HTMLFormElement) => object, last: object | null}} Recorder
 */

export const NOTHING_SUBMITTED = { submitted: false, submitter: null, entries: [], effective_method: null, effective_action: null };

/**
 * Holds back every submission of the document, and keeps the last.
 * @returns {Recorder}
 */
export function installRecorder() {
  // A control named "action" or "elements" hides that property of its form, so the getters are called directly.
  /** @type {(element: Element, property: string) => never} */
  const read = (element, property) => /** @type {never} */ (Reflect.get(Object.getPrototypeOf(element), property, element));
  /** @type {(element: Element, name: string) => string | null} */
  const attribute = (element, name) => Element.prototype.getAttributeNode.call(element, name)?.value ?? null;
  /** @param {Element} control */
  function identify(control) {
    const type = attribute(control, 'type')?.toLowerCase() || { button: 'submit' }[control.localName];
    return { tag: control.localName, type: type ?? null, name: attribute(control, 'name') };
  }
  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement | null} submitter
   */
  function payload(form, submitter) {
    /** @type {(name: string) => string} */
    const setting = name => (submitter?.hasAttribute(`form${name}`) ? read(submitter, `form${name}`) : read(form, name.toLowerCase()));
    const { pathname, search } = new URL(setting('Action'));
    /** @type {string[][]} */
    const entries = [];
    new FormData(form, submitter).forEach((value, name) => entries.push([name, typeof value === 'object' ? value.name : value]));
    return { effective_method: setting('Method'), effective_action: pathname + search, entries };
  }
  /** @type {Recorder} */
  const recorder = {
    last: null,
    describe: form => ({
      method_attr: attribute(form, 'method'),
      action_attr: attribute(form, 'action'),
      ...payload(form, null),
      controls: Array.from(/** @type {HTMLInputElement[]} */ (read(form, 'elements')), control => ({
        ...identify(control),
        disabled: control.matches(':disabled'),
        form_owner_id: (control.form && attribute(control.form, 'id')) || null,
      })),
    }),
  };
  document.addEventListener('submit', event => {
    event.preventDefault();
    const { submitter } = event;
    recorder.last = {
      submitted: true,
      submitter: submitter && { ...identify(submitter), value: attribute(submitter, 'value') },
      ...payload(/** @type {HTMLFormElement} */ (event.target), submitter),
    };
  }, { capture: true });
  return recorder;
}
