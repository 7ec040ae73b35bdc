// Notes whether a document ever has a script, even one that is gone by the time it is read.
// It also keeps the names that states.js announces.
() => {
  globalThis.scripted = false;
  const names = globalThis.customStates = new Set();
  addEventListener('dgx-lint-state', event => names.add(/** @type {CustomEvent<string>} */ (event).detail));
  const scripts = document.getElementsByTagName('script');
  new MutationObserver((_, observer) => {
    if (scripts.length > 0) {
      globalThis.scripted = true;
      observer.disconnect();
    }
  }).observe(document, { childList: true, subtree: true });
}
