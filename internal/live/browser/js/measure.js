// Gives an element's box in its frame's viewport.
/**
 * @param {Element} element
 * @param {Mark | null} inner for a frame element, a box in the frame's own viewport, which is moved out of it
 * @param {boolean} scroll
 * @returns {Mark}
 */
(element, inner, scroll) => {
  let shown = element;
  while (shown.getClientRects().length === 0) {
    const parent = shown.parentNode instanceof ShadowRoot ? shown.parentNode.host : shown.parentElement;
    if (!parent) break;
    shown = parent;
  }
  if (scroll) shown.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = shown.getBoundingClientRect();
  const Hidden = shown !== element || !element.checkVisibility({ visibilityProperty: true });
  if (!inner || Hidden) return { X: x, Y: y, Width: width, Height: height, Hidden };
  const { paddingLeft, paddingTop } = getComputedStyle(element);
  return { ...inner, X: inner.X + x + element.clientLeft + parseFloat(paddingLeft), Y: inner.Y + y + element.clientTop + parseFloat(paddingTop) };
}
