// Reads one document, with its shadow roots, as the JSON of Go's capturedDocument.
/**
 * @param {number} number tells this capture from others
 * @param {ShadowRoot[]} closedRoots
 */
(number, ...closedRoots) => {
  const MAX_DEPTH = 512;
  const NAMESPACES = new Map([['http://www.w3.org/2000/svg', 'svg'], ['http://www.w3.org/1998/Math/MathML', 'math']]);
  const PREFIXES = new Map([['http://www.w3.org/1999/xlink', 'xlink'], ['http://www.w3.org/XML/1998/namespace', 'xml']]);
  // In the order of the bits of dom.State.
  const STATES = [':defined', ':focus', ':focus-within', ':modal', ':popover-open', ':target'];
  const PASSING_STATES = STATES.slice(1).join();

  const { matches, getBoundingClientRect } = Element.prototype;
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
  const stateOf = element => {
    const isCustom = get(element, 'localName').includes('-') || Element.prototype.hasAttribute.call(element, 'is');
    if (!isCustom && !matches.call(element, PASSING_STATES)) return undefined;
    return STATES.reduce((bits, state, bit) => (bit > 0 || isCustom) && matches.call(element, state) ? bits | (1 << bit) : bits, 0);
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
    const { x, y, width, height } = getBoundingClientRect.call(element);
    const details = element instanceof HTMLDetailsElement ? styleOf(element, '::details-content') : 0;
    return {
      d: get(element, 'localName'),
      n: NAMESPACES.get(get(element, 'namespaceURI') ?? ''),
      a: attributes,
      s: [styleOf(element, '::before'), styleOf(element, '::after'), details, styleOf(element)],
      b: [x, y, width, height],
      c: controlOf(element),
      f: stateOf(element),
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
      records.push({ p: parent, k: kind, d: mode ?? data, m: manual ? [] : undefined });
    }
    for (let child = get(node, 'firstChild'); child; child = get(child, 'nextSibling')) add(child, index, depth + 1);
  };
  add(document, 0, 0);

  globalThis.captured = { number, nodes };
  return JSON.stringify({
    url: document.URL, baseURL: document.baseURI, quirks: document.compatMode === 'BackCompat', scripted, styles, nodes: records,
  });
}
