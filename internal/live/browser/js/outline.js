// Draws numbered outlines above the page, and gives the area that a picture should show.
/**
 * @param {Document} document
 * @param {(Mark | null)[]} marks null for an element that has gone
 * @param {(Mark | null)[]} secrets what is painted over
 */
(document, marks, secrets) => {
  const MARGIN = 40, MAX_HEIGHT = 8000, COLOUR = '#e6007a';
  const layer = document.createElement('dgx-outlines'), root = layer.attachShadow({ mode: 'closed' });
  layer.style.cssText = 'all: initial !important; position: absolute !important; inset: 0 auto auto 0 !important';
  let top = scrollY, bottom = scrollY + innerHeight;
  for (const mark of secrets) {
    if (!mark || mark.Hidden) continue;
    root.appendChild(document.createElement('div')).style.cssText = `position: absolute; left: ${mark.X + scrollX}px; top: ${mark.Y + scrollY}px;
      width: ${mark.Width}px; height: ${mark.Height}px; background: gray`;
  }
  marks.forEach((mark, index) => {
    if (!mark) return;
    const box = root.appendChild(document.createElement('div')), label = box.appendChild(document.createElement('div'));
    const y = mark.Y + scrollY;
    box.style.cssText = `position: absolute; left: ${mark.X + scrollX}px; top: ${y}px; width: ${mark.Width}px; height: ${mark.Height}px;
      outline: 3px ${mark.Hidden ? 'dashed' : 'solid'} ${COLOUR}`;
    label.style.cssText = `position: absolute; left: -3px; top: ${y < 24 ? 0 : -23}px; padding: 0 6px; white-space: nowrap;
      background: ${COLOUR}; color: white; font: bold 14px/20px sans-serif`;
    label.textContent = `${index + 1}${mark.Hidden ? ' (hidden)' : ''}`;
    if (y < top) top = Math.max(y - MARGIN, 0, scrollY - MAX_HEIGHT / 2);
    if (y > bottom) bottom = Math.min(y + Math.min(mark.Height, innerHeight) + MARGIN, document.documentElement.scrollHeight);
  });
  // As a popover it is above modal dialogs too.
  layer.popover = 'manual';
  document.documentElement.appendChild(layer).showPopover();
  const height = Math.min(Math.max(bottom - top, innerHeight), MAX_HEIGHT);
  return { x: scrollX, y: top, width: innerWidth, height, scale: 1, beyond: height > innerHeight };
}
