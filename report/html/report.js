/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} selector */
const entries = (selector) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))].map((element) => ({
    element,
    text: `${element.closest('table')?.caption?.textContent ?? ''} ${element.textContent}`.toLowerCase(),
    level: Number(element.dataset.level),
    rules: (element.dataset.rules ?? '').split(' '),
  }));

const findings = entries('article');
const keys = entries('tbody tr');

/**
 * Hides the entries that the filters leave out, and says how many remain.
 * @param {ReturnType<typeof entries>} list
 */
function narrow(list) {
  const text = control('text').value.trim().toLowerCase();
  const level = Number(control('level').value);
  const rule = control('rule').value;
  let shown = 0;
  for (const entry of list) {
    const wanted = entry.text.includes(text) && entry.level >= level && (rule === '' || entry.rules.includes(rule));
    entry.element.hidden = !wanted;
    shown += Number(wanted);
  }
  return `${shown} of ${list.length}`;
}

function filter() {
  control('shown').value = `${narrow(findings)} findings, ${narrow(keys)} keys`;
  for (const grid of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.grid'))) {
    grid.hidden = !grid.querySelector('tbody tr:not([hidden])');
  }
}

control('filters').hidden = false;
control('filters').addEventListener('input', filter);
filter();
