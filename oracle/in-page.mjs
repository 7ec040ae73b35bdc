// Functions that run in the page, so each stands alone. They call the DOM through
// its prototypes, because a form's controls hide the form's own properties.

/** A selector engine that is the DOM's own querySelectorAll and evaluate. */
export function domEngine() {
  /**
   * @param {Document | Element} root
   * @param {string} body a query as percent-encoded JSON
   * @returns {Element[]}
   */
  function queryAll(root, body) {
    /** @type {{css?: string, xpath?: string, attribute: string, value?: string}} */
    const { css, xpath, attribute, value } = JSON.parse(decodeURIComponent(body));
    if (xpath !== undefined) {
      const found = Document.prototype.evaluate.call(document, xpath, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i)).filter(node => node instanceof Element);
    }
    const { querySelectorAll } = root instanceof Document ? Document.prototype : Element.prototype;
    const found = [...querySelectorAll.call(root, css ?? '*')];
    return css !== undefined ? found : found.filter(element => {
      const actual = Element.prototype.getAttribute.call(element, attribute);
      return value === undefined ? actual !== null : actual === value;
    });
  }
  return { queryAll };
}

/**
 * Counts elements, and gives the paths of the first 20.
 * @param {Element[]} elements
 */
export function describe(elements) {
  /** @type {(element: Element) => string} */
  const nameOf = element => Reflect.get(Element.prototype, 'localName', element);
  /** @type {(element: Element) => Element | null} */
  const before = element => Reflect.get(Element.prototype, 'previousElementSibling', element);
  /** @type {(node: Node) => string} */
  const pathOf = node => {
    // A frame's element is of another window, so instanceof cannot tell the kinds of node apart.
    const kind = Reflect.get(Node.prototype, 'nodeType', node);
    if (kind === Node.DOCUMENT_FRAGMENT_NODE) return `${pathOf(/** @type {ShadowRoot} */ (node).host)}/#shadow-root`;
    if (kind === Node.DOCUMENT_NODE) {
      const frame = /** @type {Document} */ (node).defaultView?.frameElement;
      return frame ? `${pathOf(frame)}/#document` : '';
    }
    const element = /** @type {Element} */ (node);
    let position = 1;
    for (let sibling = before(element); sibling; sibling = before(sibling)) {
      if (nameOf(sibling) === nameOf(element)) position++;
    }
    return `${pathOf(/** @type {Node} */ (Reflect.get(Node.prototype, 'parentNode', node)))}/${nameOf(element)}[${position}]`;
  };
  return { count: elements.length, paths: elements.slice(0, 20).map(pathOf) };
}
