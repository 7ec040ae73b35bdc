// Notes whether a document ever has a script, even one that is gone by the time it is read.
() => {
  globalThis.scripted = false;
  const scripts = document.getElementsByTagName('script');
  new MutationObserver((_, observer) => {
    if (scripts.length > 0) {
      globalThis.scripted = true;
      observer.disconnect();
    }
  }).observe(document, { childList: true, subtree: true });
}
