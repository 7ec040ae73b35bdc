// Shows one picture, scaled to fit, with its marks and a spotlight on one element.
import { data, make } from './parts.js';
import { OUTLINES, Painting, readPicture } from './picture.js';

const LEGEND = { reached: 'Solid: reached by a locator', unreached: 'Dashed: reached by none', faulty: 'Double: in a finding' };

function legend() {
  const samples = Object.entries(LEGEND).map(([mark, text]) => {
    const sample = make('span', {}, text);
    sample.style.outline = OUTLINES[/** @type {PictureMark} */ (mark)];
    return sample;
  });
  return make('p', { className: 'legend' }, ...samples);
}

/** Returns the box of an element in the pixels of the outermost frame. @type {(element: Element, top: Element) => DOMRect} */
function boxOf(element, top) {
  const box = element.getBoundingClientRect();
  const frame = element.ownerDocument.defaultView?.frameElement;
  if (!frame || frame === top) return box;
  const around = boxOf(frame, top);
  return new DOMRect(box.x + around.x + frame.clientLeft, box.y + around.y + frame.clientTop, box.width, box.height);
}

/** @type {(element: Element) => boolean} */
function isDrawn(element) {
  const { width, height } = element.getBoundingClientRect();
  return width + height > 0 && element.checkVisibility({ visibilityProperty: true });
}

export class Stage {
  status = make('p', { role: 'status' });
  spotlight = make('div', { className: 'spotlight', hidden: 1 });
  frame = Object.assign(document.createElement('iframe'), { title: 'A picture of the page' });
  screen = make('div', { className: 'screen' });
  /** @type {Element | undefined} */
  lit;

  /** @param {number} view */
  constructor(view) {
    const { leftOut, source } = data.views[view];
    this.view = view;
    const missing = leftOut && make('p', { className: 'aside warning' }, `This page is left out of the report: ${leftOut}.`);
    const origin = source && make('p', { className: 'place' }, `As at ${source}`);
    this.figure = make('figure', { ariaBusy: String(!leftOut) }, make('figcaption', {}, this.status, missing || legend()), !leftOut && this.screen, origin);
    this.ready = leftOut ? undefined : this.paint();
  }

  async paint() {
    const { width, height, top, sheets, controls, reached } = await readPicture(this.view);
    const painting = new Painting(sheets), scaled = make('div', {}, this.frame, this.spotlight);
    Object.assign(this.frame, { width, height });
    const filled = painting.fill(this.frame, top);
    this.screen.append(scaled);
    const fit = () => {
      const scale = Math.min(1, this.figure.clientWidth / width);
      scaled.style.scale = String(scale);
      Object.assign(this.screen.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    };
    fit();
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(this.figure);
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    await filled;
    // A dialog of the page takes the focus as it opens.
    if (document.activeElement === this.frame) focused?.focus({ preventScroll: true });
    this.follow();
    return { painting, controls, reached };
  }

  /** Marks the picture, and brings one element into view. @param {number[]} faulty @param {number} number @param {(Node | string)[]} caption */
  async show(faulty, number, caption) {
    this.status.replaceChildren(...caption);
    if (!this.ready) return;
    const painted = await this.ready.catch(error => this.status.replaceChildren(`This browser cannot draw the page: ${error}`));
    if (!painted) return;
    const { painting, controls, reached } = painted;
    const marked = (/** @type {number[]} */ numbers, /** @type {PictureMark} */ mark) => numbers.map(n => /** @type {const} */ ([n, mark]));
    painting.mark(new Map([...marked(controls, 'unreached'), ...marked(reached, 'reached'), ...marked(faulty, 'faulty')]));
    const asked = painting.elements.get(number);
    let lit = asked;
    while (lit && !isDrawn(lit)) lit = painting.parents.get(lit);
    this.lit = lit === this.frame ? undefined : lit;
    this.status.replaceChildren(...caption, lit === asked ? '' : ' It takes up no room in this picture; the spotlight is on what holds it.');
    const { scrollY } = window;
    this.lit?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    // That has scrolled the report too.
    scrollTo(0, scrollY);
    this.moveSpotlight();
    if (this.lit) this.spotlight.scrollIntoView({ block: 'nearest' });
    this.figure.ariaBusy = 'false';
  }

  /** Any box of the page may scroll or move, and no event tells of them all. */
  follow() {
    this.moveSpotlight();
    if (this.frame.isConnected) requestAnimationFrame(() => this.follow());
  }

  moveSpotlight() {
    this.spotlight.hidden = !this.lit;
    if (!this.lit) return;
    const margin = 5, { x, y, width, height } = boxOf(this.lit, this.frame);
    Object.assign(this.spotlight.style, { left: `${x - margin}px`, top: `${y - margin}px`, width: `${width + 2 * margin}px`, height: `${height + 2 * margin}px` });
  }
}
