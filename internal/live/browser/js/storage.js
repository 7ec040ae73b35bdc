// Fills the localStorage of the document's origin.
/** @param {{name: string, value: string}[]} items */
items => {
  for (const { name, value } of items) localStorage.setItem(name, value);
}
