// What report/html_data.go puts into the page.
interface ReportData {
  findings: Finding[];
  files: CheckedFile[];
  pages: (Column & { controls: number; unreached: [title: number, markup: number][] })[];
  /** How many locators were looked for on no page. */
  untried: number;
  wins: Record<string, number> | null;
  ruleURLs: Record<string, string>;
  texts: string[];
}

interface Finding {
  /** The fingerprint, which outlives the run. */
  id: string;
  /** 1 for a note, 2 for a warning, 3 for an error. */
  level: number;
  rule: string;
  file: string;
  place: string;
  key: string;
  page: string;
  /** The position of the strategy at fault, or -1. */
  strategy: number;
  message: string;
  excerpt: [before: string, marked: string, after: string];
  related?: { place: string; message: string }[];
  help?: string;
}

interface Column {
  name: string;
  failure?: string;
}

interface CheckedFile {
  name: string;
  pages: Column[];
  keys: Key[];
}

interface Key {
  name: string;
  title: string;
  strategies: string[];
  /** The rules of its findings that the baseline holds. */
  accepted?: string[];
  cells: Cell[];
}

/** The last two are positions in `texts`. */
type Cell = [page: number, judged: number, states: number, markup: number];

/** A key with its file, and its findings from the worst down. */
interface Row {
  file: CheckedFile;
  key: Key;
  findings: Finding[];
}
