// Finds the point at which the pointer would hit an element, scrolling as needed.
/**
 * @param {Element} element
 * @param {{X: number, Y: number} | null} inner for a frame element, the point in the frame's own viewport
 */
(element, inner) => {
  if (!element.isConnected) return { problem: 'detached' };
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const style = getComputedStyle(element);
  /** @type {(x: number, y: number) => boolean} */
  const hits = (x, y) => {
    // A click on a button's label counts, as does one on what a slot shows.
    const target = element.closest('button, a, [role=button], [role=link]') ?? element;
    /** @type {Node | null} */
    let at = root.elementFromPoint(x, y);
    while (at && at !== target) at = (at instanceof Element && at.assignedSlot) || (at instanceof ShadowRoot ? at.host : at.parentNode);
    return at === target;
  };
  const boxOf = () => [...element.getClientRects()].find(({ width, height }) => width > 0 && height > 0);
  const pointOf = () => {
    const { left = 0, top = 0, right = 0, bottom = 0 } = boxOf() ?? {};
    if (inner) {
      return {
        x: left + element.clientLeft + parseFloat(style.paddingLeft) + inner.X,
        y: top + element.clientTop + parseFloat(style.paddingTop) + inner.Y,
      };
    }
    return { x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2, y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2 };
  };

  if (style.visibility !== 'visible' || !element.checkVisibility() || !boxOf()) return { problem: 'hidden' };
  const scrolls = [
    // The scroll inside a frame has moved the frame too, and most often far enough.
    ...inner ? [() => {}, () => scrollBy({ top: pointOf().y - innerHeight / 2, behavior: 'instant' })] : [],
    // A sticky header may cover the element at one position and not at another.
    .../** @type {const} */ (['nearest', 'center', 'end', 'start'])
      .map(block => () => element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' })),
  ];
  for (const scroll of scrolls) {
    scroll();
    const point = pointOf();
    if (hits(point.x, point.y)) return point;
  }
  return { problem: 'covered' };
}
