// What the scripts keep in their isolated world, out of the page's sight.

/** Whether the document has ever had a script; watch.js sets it. */
declare var scripted: boolean | undefined;

/** The name of every custom state that the page has used; watch.js keeps it. */
declare var customStates: Set<string> | undefined;

/** The inputs whose type was password and has changed; watch.js keeps them. */
declare var revealed: WeakSet<Node> | undefined;

/** The nodes of the latest capture, in the order that Go knows them by. */
declare var captured: { number: number, nodes: Node[] } | undefined;

/** Go's mark: a box to outline. */
type Mark = { X: number, Y: number, Width: number, Height: number, Hidden: boolean };
