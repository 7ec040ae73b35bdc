// Reads one document, with its shadow roots, as the JSON of Go's capturedDocument.
/**
 * @param {number} number tells this capture from others
 * @param {ShadowRoot[]} closedRoots
 */
(number, ...closedRoots) => {
  const MAX_DEPTH = 512;
  const HTML = 'http://www.w3.org/1999/xhtml';
  const PREFIXES = new Map([['http://www.w3.org/1999/xlink', 'xlink'], ['http://www.w3.org/XML/1998/namespace', 'xml']]);
  // In the order of the bits of dom.State.
  const STATES = [
    ':defined', ':focus', ':focus-within', ':modal', ':popover-open', ':target', ':hover', ':user-invalid', ':user-valid', ':autofill', ':fullscreen',
  ];
  const [FORM_ASSOCIATED, CUSTOM_ERROR, DESIGN_MODE, SIZELESS, WAS_PASSWORD, TRANSPARENT] = [0, 1, 2, 3, 4, 5].map(bit => 1 << (STATES.length + bit));
  const PASSING_STATES = STATES.slice(1).join();
  const customStates = [...globalThis.customStates ?? []].sort();

  const { matches, getAttribute, getBoundingClientRect, checkVisibility } = Element.prototype;
  const closedRootOf = new Map(closedRoots.map(root => [root.host, root]));
  let scripted = globalThis.scripted !== false;

  /**
   * Reads a property of a node, though a form's control may have its name.
   * @template {Node} N
   * @template {keyof N} K
   * @param {N} node
   * @param {K} name
   * @returns {N[K]}
   */
  const get = (node, name) => node instanceof HTMLFormElement ? /** @type {N[K]} */ (Reflect.get(Element.prototype, name, node)) : node[name];

  // The first style is that of a pseudo-element that is not there.
  const styles = [{ display: 'inline', visibility: 'visible', contentVisibility: 'visible', content: 'none', appearance: '' }];
  /** @type {Map<string, number>} */
  const styleIndexes = new Map();
  /** @type {(element: Element, pseudo?: string) => number} */
  const styleOf = (element, pseudo) => {
    const computed = getComputedStyle(element, pseudo);
    const { content } = computed;
    if (pseudo && content === 'none') return 0;
    const { display, visibility, contentVisibility } = computed;
    const appearance = element instanceof HTMLSelectElement ? computed.appearance : '';
    const style = { display, visibility, contentVisibility, content, appearance };
    const key = `${display} ${visibility} ${contentVisibility} ${appearance} ${content}`;
    const index = styleIndexes.get(key) ?? styles.push(style) - 1;
    styleIndexes.set(key, index);
    return index;
  };

  /** @param {Element} element */
  const controlOf = element => {
    if (element instanceof HTMLOptionElement) {
      // A drop-down shows its first option without being told to.
      const list = element.closest('select');
      const implied = list?.type === 'select-one' && list.size <= 1 && element === list.options[0] && !element.disabled;
      const usual = element.defaultSelected || (implied && !list.querySelector('[selected]'));
      return element.selected === usual ? undefined : { checked: element.selected };
    }
    if (element instanceof HTMLTextAreaElement) {
      return element.value === element.defaultValue ? undefined : { value: element.value };
    }
    if (!(element instanceof HTMLInputElement) || element.type === 'file') return undefined;
    const { type, value, checked, indeterminate } = element;
    if (type === 'checkbox' || type === 'radio') {
      return checked === element.defaultChecked && !indeterminate ? undefined : { checked, indeterminate };
    }
    return value === element.defaultValue ? undefined : { value };
  };

  /** @param {Element} element */
  const isCustom = element => get(element, 'localName').includes('-') || getAttribute.call(element, 'is') !== null;

  /** @param {Element} element */
  const pseudoClassesOf = element => {
    const custom = isCustom(element);
    if (!custom && !matches.call(element, PASSING_STATES)) return 0;
    return STATES.reduce((bits, state, bit) => (bit > 0 || custom) && matches.call(element, state) ? bits | (1 << bit) : bits, 0);
  };

  /** @param {Element} element */
  const formStateOf = element => {
    if (get(element, 'localName').includes('-')) {
      // Of custom elements, only the form-associated ones are either.
      if (!matches.call(element, ':enabled, :disabled')) return 0;
      return FORM_ASSOCIATED | (matches.call(element, ':invalid') ? CUSTOM_ERROR : 0);
    }
    const { validity } = /** @type {Partial<HTMLInputElement>} */ (element);
    return (validity?.customError ? CUSTOM_ERROR : 0) | (globalThis.revealed?.has(element) ? WAS_PASSWORD : 0);
  };

  /** @param {DOMRect} box */
  const isEmpty = box => box.width === 0 || box.height === 0;

  /** @param {Node} node */
  const isTextWithSize = node => {
    if (!(node instanceof Text)) return false;
    const range = new Range();
    range.selectNode(node);
    return !isEmpty(range.getBoundingClientRect());
  };

  /** @type {(element: Element, box: DOMRect, display: string) => boolean} */
  const isSizeless = (element, box, display) => {
    if (display === 'contents') return ![...get(element, 'childNodes')].some(isTextWithSize);
    return isEmpty(box) && !(element instanceof HTMLBRElement) && checkVisibility.call(element);
  };

  /** @type {(element: Element, box: DOMRect, display: string) => number} */
  const stateOf = (element, box, display) => {
    const isDesigned = element === document.documentElement && document.designMode === 'on';
    const isTransparent = getComputedStyle(element).opacity === '0';
    const looks = (isSizeless(element, box, display) ? SIZELESS : 0) | (isTransparent ? TRANSPARENT : 0);
    return pseudoClassesOf(element) | formStateOf(element) | (isDesigned ? DESIGN_MODE : 0) | looks;
  };

  /** @param {Element} element */
  const customStatesOf = element => {
    const names = isCustom(element) ? customStates.filter(name => matches.call(element, `:state(${CSS.escape(name)})`)) : [];
    return names.length > 0 ? names : undefined;
  };

  /** @param {HTMLSlotElement} slot */
  const manualNodesOf = slot => {
    const root = slot.getRootNode();
    if (!(root instanceof ShadowRoot) || root.slotAssignment !== 'manual') return undefined;
    const positions = new Map(Array.from(root.host.childNodes, (child, position) => [/** @type {Node} */ (child), position]));
    return slot.assignedNodes().map(child => positions.get(child));
  };

  /** @param {Element} element */
  const describe = element => {
    const attributes = [];
    for (const { namespaceURI, localName, name, value } of get(element, 'attributes')) {
      const prefix = name === 'xmlns:xlink' && namespaceURI ? 'xmlns' : PREFIXES.get(namespaceURI ?? '');
      attributes.push(prefix ?? '', prefix ? localName : name, value);
      scripted ||= name.startsWith('on') && name in element;
    }
    const box = getBoundingClientRect.call(element), own = styleOf(element), namespace = get(element, 'namespaceURI') ?? '';
    const details = element instanceof HTMLDetailsElement ? styleOf(element, '::details-content') : 0;
    return {
      d: get(element, 'localName'),
      n: namespace === HTML ? undefined : namespace,
      a: attributes,
      s: [styleOf(element, '::before'), styleOf(element, '::after'), details, own],
      b: [box.x, box.y, box.width, box.height],
      h: getComputedStyle(element).cursor.endsWith('pointer') || undefined,
      c: controlOf(element),
      f: stateOf(element, box, styles[own].display) || undefined,
      u: customStatesOf(element),
      m: element instanceof HTMLSlotElement ? manualNodesOf(element) : undefined,
    };
  };

  /** @type {Node[]} */
  const nodes = [];
  /** @type {object[]} */
  const records = [];
  /** @type {(node: Node, parent: number, depth: number) => void} */
  const add = (node, parent, depth) => {
    const kind = get(node, 'nodeType');
    if (kind === Node.PROCESSING_INSTRUCTION_NODE) return;
    const index = nodes.push(node) - 1;
    if (kind === Node.ELEMENT_NODE) {
      if (depth > MAX_DEPTH) throw new Error(`elements are nested deeper than the limit of ${MAX_DEPTH} levels`);
      const element = /** @type {Element} */ (node);
      records.push({ p: parent, k: kind, ...describe(element) });
      const root = get(element, 'shadowRoot') ?? closedRootOf.get(element);
      if (root) add(root, index, depth);
    } else {
      const { mode, data } = /** @type {Partial<ShadowRoot & CharacterData>} */ (kind === Node.DOCUMENT_NODE ? {} : node);
      const manual = node instanceof ShadowRoot && node.slotAssignment === 'manual';
      const target = node instanceof ShadowRoot ? Reflect.get(node, 'referenceTarget') : undefined;
      records.push({ p: parent, k: kind, d: mode ?? data, m: manual ? [] : undefined, r: target });
    }
    for (let child = get(node, 'firstChild'); child; child = get(child, 'nextSibling')) add(child, index, depth + 1);
  };
  add(document, 0, 0);

  // Setting ariaLabelledByElements leaves the attribute empty.
  for (const [index, node] of nodes.entries()) {
    if (!(node instanceof Element) || getAttribute.call(node, 'aria-labelledby') !== '') continue;
    const labels = get(node, 'ariaLabelledByElements') ?? [];
    Object.assign(records[index], { l: labels.map(label => nodes.indexOf(label)).filter(at => at >= 0) });
  }

  globalThis.captured = { number, nodes };
  return JSON.stringify({
    url: document.URL, baseURL: document.baseURI, scripted, styles, nodes: records,
    quirks: document.compatMode === 'BackCompat', xml: document instanceof XMLDocument,
  });
}
