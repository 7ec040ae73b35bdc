// Fills localStorage before the page's scripts run. What the page has stored since is kept.
/** @param {{origin: string, localStorage: {name: string, value: string}[] | null}[]} origins */
origins => {
  for (const { name, value } of origins.find(({ origin }) => origin === location.origin)?.localStorage ?? []) {
    if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
  }
}
