// Ends the document's animations, and sums up its state so that two calls can tell whether it changes.
/** @param {boolean} parsedIsEnough whether to stop waiting for the load event */
parsedIsEnough => {
  // Asking for animations would compute styles over and over while the page loads.
  if (document.readyState === 'loading' || (document.readyState !== 'complete' && !parsedIsEnough)) return { loading: true };
  let outline = 0;
  /** @param {Document | ShadowRoot} root */
  const visit = root => {
    for (const animation of root.getAnimations()) {
      if (animation.playState !== 'running' || !(animation.timeline instanceof DocumentTimeline)) continue;
      try {
        animation.finish();
      } catch {
        // It has no end.
        animation.pause();
        animation.currentTime = 0;
      }
    }
    if (!globalThis.scripted && root.querySelector('script, [onload], [onerror], meta[http-equiv=refresh i]')) globalThis.scripted = true;
    for (const element of root.querySelectorAll('*')) {
      // A form's controls hide its properties.
      const name = element instanceof HTMLFormElement ? 'form' : element.localName;
      outline = (Math.imul(outline, 31) + name.length + name.charCodeAt(0)) | 0;
      if (element.shadowRoot instanceof ShadowRoot) visit(element.shadowRoot);
    }
  };
  visit(document);
  return { outline, scripted: globalThis.scripted !== false };
}
