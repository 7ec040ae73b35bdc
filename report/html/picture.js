// Builds the picture of a page in a frame. The page is a stranger's: Go has taken out all that loads or runs,
// the frame's sandbox lets no script run and no form be sent, and the frame inherits the report's policy.
import { part, unpack } from './parts.js';

/** The lines differ in shape as well as in colour. @type {Record<PictureMark, string>} */
export const OUTLINES = { reached: '2px solid #0a8a3a', unreached: '2px dashed #c26a00', faulty: '6px double #e00016' };

// What is important in the first layer wins over every rule of the page.
const MARKS = `@layer dgx-marks {${Object.entries(OUTLINES).map(([mark, line]) => `
  [dgx-mark=${mark}] { outline: ${line} !important; outline-offset: -2px !important; }`).join('')}}`;

/** @type {Record<string, string>} */
const NAMESPACES = { svg: 'http://www.w3.org/2000/svg', math: 'http://www.w3.org/1998/Math/MathML' };

/** @type {Pictures | undefined} */
let pictures;

/** Makes rules hold for the states that the page was in, and for custom elements that no script defines here. @param {string} css */
const asItWas = css => css
  .replace(/(?<!\\):(hover|focus-within|focus|target)(?![\w-])/g, '[dgx-state~=$1]')
  .replace(/(?<!\\):defined(?![\w-])/g, ':is(*)');

/** @param {number} view */
export async function readPicture(view) {
  pictures ??= /** @type {Pictures} */ (JSON.parse(part('#pictures').textContent ?? ''));
  const { views, sheets: allSheets } = pictures;
  const { tree, sheets = [], controls = [], reached = [] } = views[view];
  const [json, ...texts] = await Promise.all([tree, ...sheets.map(i => allSheets?.[i])].map(unpack));
  return { .../** @type {Picture} */ (JSON.parse(json)), sheets: texts.map(asItWas), controls, reached };
}

/** One picture in one frame. */
export class Painting {
  /** @type {Map<number, Element>} */
  elements = new Map();
  /** The DOM's own way up can be shadowed by the id of a form's field. @type {Map<Element, Element>} */
  parents = new Map();

  /** @param {string[]} sheets */
  constructor(sheets) {
    this.sheets = sheets;
  }

  /** Fills a frame that has yet to load, and waits for the frames in it. @param {HTMLIFrameElement} frame @param {PictureRoot} root @returns {Promise<void>} */
  async fill(frame, root) {
    // The same origin lets the report's script reach in. Nothing in there can run to reach out.
    frame.setAttribute('sandbox', 'allow-same-origin');
    frame.srcdoc = '<!doctype html>';
    await new Promise(loaded => frame.addEventListener('load', loaded, { once: true }));
    const inner = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
    /** @type {Context} */
    const context = { inner, sheets: new Map(), frames: [], shown: [] };
    for (const type of ['click', 'auxclick', 'beforeinput']) inner.addEventListener(type, event => event.preventDefault(), true);
    this.furnish(inner.document, { ...root, children: root.children.filter(node => node.tag).slice(0, 1) }, frame, context);
    for (const show of context.shown) attempt(show);
    await Promise.all(context.frames);
  }

  /** @typedef {{inner: Window & typeof globalThis, sheets: Map<string, CSSStyleSheet>, frames: Promise<void>[], shown: (() => void)[]}} Context */

  /** @param {Document | ShadowRoot} target @param {PictureRoot} root @param {Element} host @param {Context} context */
  furnish(target, root, host, context) {
    target.adoptedStyleSheets = [MARKS, ...(root.sheets ?? []).map(i => this.sheets[i])].map(text => {
      if (!context.sheets.has(text)) {
        const sheet = new context.inner.CSSStyleSheet();
        sheet.replaceSync(text);
        context.sheets.set(text, sheet);
      }
      return /** @type {CSSStyleSheet} */ (context.sheets.get(text));
    });
    const children = this.fragment(root.children, host, context);
    target.replaceChildren();
    target.append(children);
  }

  /** @param {PictureNode[]} nodes @param {Element} parent @param {Context} context */
  fragment(nodes, parent, context) {
    const fragment = new context.inner.DocumentFragment();
    for (const node of nodes) fragment.append(node.tag ? this.element(node, parent, context) : node.text ?? '');
    return fragment;
  }

  /** @param {PictureNode} node @param {Element} parent @param {Context} context */
  element(node, parent, context) {
    const create = (tag = '') => context.inner.document.createElementNS(NAMESPACES[node.namespace ?? ''] ?? 'http://www.w3.org/1999/xhtml', tag);
    const element = /** @type {HTMLElement} */ (attempt(() => create(node.tag)) ?? create('span'));
    this.elements.set(node.number, element);
    this.parents.set(element, parent);
    for (const [name, value] of node.attrs ?? []) {
      attempt(() => name === 'style' ? element.style.cssText = value : element.setAttribute(name, value));
    }
    // A picture is one stop for the keyboard, however many controls it has.
    if (element.tabIndex >= 0 || element.hasAttribute('contenteditable')) element.tabIndex = -1;
    this.setState(element, node, context);
    const { shadow, frame = { sheets: [], children: [] } } = node;
    if (shadow) attempt(() => this.furnish(element.attachShadow({ mode: 'open' }), shadow, element, context));
    if (element instanceof context.inner.HTMLIFrameElement) context.frames.push(this.fill(element, frame));
    element.append(this.fragment(node.children ?? [], element, context));
    return element;
  }

  /** @param {HTMLElement} element @param {PictureNode} node @param {Context} context */
  setState(element, { tag, value, checked, states = '' }, context) {
    if (states) element.setAttribute('dgx-state', states);
    if (states.includes('popover-open')) context.shown.push(() => element.showPopover());
    if (states.includes('modal')) {
      element.removeAttribute('open');
      context.shown.push(() => /** @type {HTMLDialogElement} */ (element).showModal());
    }
    if (checked === undefined) return;
    const typed = value === undefined ? { checked } : { value };
    attempt(() => Object.assign(element, tag === 'option' ? { selected: checked } : typed));
  }

  /** @param {Map<number, PictureMark>} marks */
  mark(marks) {
    for (const [number, element] of this.elements) {
      const mark = marks.get(number);
      if (mark) Element.prototype.setAttribute.call(element, 'dgx-mark', mark);
      else Element.prototype.removeAttribute.call(element, 'dgx-mark');
    }
  }
}

/** A page may have a name or a state that the DOM refuses, which costs the picture only that. @template Result @param {() => Result} action */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
