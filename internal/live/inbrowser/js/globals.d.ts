// What form.js keeps in its isolated world between calls.

/** The submitter of the next submit action. */
declare var marked: Element | undefined;

/** What is known of the click or submit under way. */
declare var watch: { submission: Promise<object | null>, leaving: boolean, end: () => void } | undefined;
