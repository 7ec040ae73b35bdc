// Lists the style sheets that apply to the roots of the latest capture.
() => {
  const nodes = globalThis.captured?.nodes ?? [];
  const indexes = new Map(nodes.map((node, index) => [node, index]));
  /** @param {CSSStyleSheet} sheet */
  const rulesOf = sheet => Array.from(sheet.cssRules, rule => rule.cssText).join('\n');

  /** @param {CSSStyleSheet} sheet */
  const read = sheet => {
    let text;
    try {
      text = rulesOf(sheet);
    } catch {
      return { foreign: true };
    }
    if (sheet.href || !sheet.ownerNode) return { text };
    // The element's own text serves unless a script changed the rules, or they import others.
    const written = sheet.ownerNode.textContent ?? '', fresh = new CSSStyleSheet();
    fresh.replaceSync(written);
    return { text: rulesOf(fresh) === text ? written : text };
  };

  /** @param {Document | ShadowRoot} root */
  const applied = root => {
    const sheets = [...root.styleSheets].filter(sheet => sheet.ownerNode && indexes.has(sheet.ownerNode));
    /** @param {CSSStyleSheet} sheet */
    const isAlternate = ({ ownerNode }) => ownerNode instanceof HTMLLinkElement && ownerNode.relList.contains('alternate');
    const preferred = sheets.find(sheet => sheet.title && !isAlternate(sheet))?.title;
    return [...sheets.filter(sheet => !sheet.title || sheet.title === preferred), ...root.adoptedStyleSheets]
      .filter(sheet => !sheet.disabled)
      .map(sheet => ({
        root: indexes.get(root),
        owner: sheet.ownerNode ? indexes.get(sheet.ownerNode) : -1,
        media: sheet.media.mediaText,
        url: sheet.href ?? document.baseURI,
        ...read(sheet),
      }));
  };
  return JSON.stringify(nodes.filter(node => node instanceof Document || node instanceof ShadowRoot).flatMap(applied));
}
