// Notes whether a document ever has a script, even one that is gone by the time it is read.
// It also keeps the names that states.js announces, and the password fields that were revealed.
() => {
  globalThis.scripted = false;
  const names = globalThis.customStates = new Set();
  addEventListener('dgx-lint-state', event => names.add(/** @type {CustomEvent<string>} */ (event).detail));
  const revealed = globalThis.revealed = new WeakSet();
  new MutationObserver(changes => {
    for (const { target, oldValue } of changes) if (oldValue?.toLowerCase() === 'password') revealed.add(target);
  }).observe(document, { attributeFilter: ['type'], attributeOldValue: true, subtree: true });
  const scripts = document.getElementsByTagName('script');
  new MutationObserver((_, observer) => {
    if (scripts.length > 0) {
      globalThis.scripted = true;
      observer.disconnect();
    }
  }).observe(document, { childList: true, subtree: true });
}
