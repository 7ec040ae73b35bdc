// Reads forms, and acts on them where real input events cannot. Go names the action.
/**
 * @param {Element} element
 * @param {string} action
 * @param {string & number[]} argument
 */
(element, action, argument) => {
  // A control's name shadows the property of that name on its form.
  /** @type {<K extends 'action' | 'method' | 'elements'>(form: HTMLFormElement, name: K) => HTMLFormElement[K]} */
  const propertyOf = (form, name) => Reflect.get(HTMLFormElement.prototype, name, form);
  /** @type {(of: Element, name: string) => string | null} */
  const attributeOf = (of, name) => Element.prototype.getAttribute.call(of, name);
  /** @param {Element} control */
  const kindOf = control => ({
    tag: control.localName,
    type: control.getAttribute('type')?.toLowerCase() || (control.localName === 'button' ? 'submit' : null),
    name: control.getAttribute('name'),
  });
  /** @type {(form: HTMLFormElement, submitter: HTMLButtonElement | null) => object} */
  const sendingOf = (form, submitter) => {
    const written = submitter?.hasAttribute('formaction') ? submitter.formAction : propertyOf(form, 'action');
    const target = URL.parse(written);
    return {
      effective_method: submitter?.hasAttribute('formmethod') ? submitter.formMethod : propertyOf(form, 'method'),
      effective_action: target ? target.pathname + target.search : written,
      entries: Array.from(new FormData(form, submitter), ([name, value]) => [name, typeof value === 'string' ? value : value.name]),
    };
  };
  const announce = () => {
    element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    element.dispatchEvent(new Event('change', { bubbles: true }));
  };
  const form = /** @type {HTMLFormElement} */ (element);
  const field = /** @type {HTMLInputElement} */ (element);

  switch (action) {
    case 'snapshot':
      return {
        method_attr: attributeOf(form, 'method'),
        action_attr: attributeOf(form, 'action'),
        ...sendingOf(form, null),
        controls: Array.from(propertyOf(form, 'elements'), control => ({
          ...kindOf(control), disabled: control.matches(':disabled'), form_owner_id: attributeOf(form, 'id') || null,
        })),
      };
    case 'selectText':
      field.focus();
      if (field.select) field.select();
      else getSelection()?.selectAllChildren(field);
      return field.matches(':focus-within') || field.isContentEditable;
    case 'setValue':
      field.focus();
      field.value = argument;
      return announce();
    case 'setOptions': {
      const list = /** @type {HTMLSelectElement} */ (element);
      list.selectedIndex = -1;
      for (const index of argument) list.options[index].selected = true;
      return announce();
    }
    case 'mark':
      globalThis.marked = element;
      return undefined;
    case 'submit': {
      const submitter = argument ? /** @type {HTMLButtonElement} */ (globalThis.marked) : null;
      if (submitter && submitter.form !== form) return false;
      HTMLFormElement.prototype.requestSubmit.call(form, submitter);
      return true;
    }
    case 'watch': {
      // A submit event does not leave a shadow tree.
      const roots = [window, Node.prototype.getRootNode.call(element)];
      const stop = new AbortController();
      /** @type {PromiseWithResolvers<object | null>} */
      const { promise, resolve } = Promise.withResolvers();
      const watch = { submission: promise, leaving: false, end: () => { resolve(null); stop.abort(); } };
      for (const root of roots) {
        root.addEventListener('submit', event => {
          const submitter = /** @type {HTMLButtonElement | null} */ (/** @type {SubmitEvent} */ (event).submitter);
          if (argument === 'hold') event.preventDefault();
          resolve({
            submitted: true,
            submitter: submitter && { ...kindOf(submitter), value: submitter.getAttribute('value') },
            ...sendingOf(/** @type {HTMLFormElement} */ (event.target), submitter),
          });
        }, { capture: true, signal: stop.signal });
      }
      addEventListener('beforeunload', () => { watch.leaving = true; }, { signal: stop.signal });
      globalThis.watch = watch;
      return undefined;
    }
    case 'submission':
      return globalThis.watch?.submission;
    default:
      // A form's navigation starts in a task of its own.
      return new Promise(done => { setTimeout(done); }).then(() => {
        globalThis.watch?.end();
        return globalThis.watch?.leaving;
      });
  }
}
