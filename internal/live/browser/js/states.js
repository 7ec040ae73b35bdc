// Announces the name of each custom state, which nothing outside its element can list.
// It is the one script that runs among the page's own.
() => {
  if (!globalThis.CustomStateSet) return;
  const announce = dispatchEvent.bind(globalThis), Announcement = CustomEvent;
  CustomStateSet.prototype.add = new Proxy(CustomStateSet.prototype.add, {
    apply(add, states, names) {
      announce(new Announcement('dgx-lint-state', { detail: String(names[0]) }));
      return Reflect.apply(add, states, names);
    },
  });
}
