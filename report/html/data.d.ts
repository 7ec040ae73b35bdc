// What report/html_data.go and html_coverage.go put into the page.
// A page, a view or a finding is given by its position, or -1 for none. An element is given by its number, or 0 for none.
interface ReportData {
  findings: Finding[];
  files: CheckedFile[];
  pages: CheckedPage[];
  views: View[];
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
  related?: { place: string; message: string; element?: number }[];
  help?: string;
  /** One for each finding of its cause, itself too. */
  members: Pick<Finding, 'file' | 'rule' | 'level'>[];
  /** Where its elements are, and which is that of its key. */
  view: number;
  element: number;
}

interface CheckedPage {
  name: string;
  failure?: string;
  controls: number;
  unreached: Control[];
  views: number[];
}

/** The first two are positions in `texts`. */
type Control = [title: number, markup: number, view: number, element: number];

/** One state of a page. */
interface View {
  page: number;
  /** The moment of a trace. */
  source?: string;
  /** Why it has no picture. */
  leftOut?: string;
}

interface CheckedFile {
  name: string;
  /** Its columns. */
  pages: { name: string; page: number }[];
  keys: Key[];
}

interface Key {
  title: string;
  line?: number;
  strategies: string[];
  /** The type of the strategy that found it. */
  winner?: string;
  /** The rules of its findings that the baseline holds. */
  accepted?: string[];
  findings?: [finding: number, column: number][];
  cells: Cell[];
}

/** The states and the markup are positions in `texts`. */
type Cell = [column: number, judged: number, states: number, markup: number, view: number, element: number];

/** A key with its file, and its findings from the worst down. */
interface Row {
  file: CheckedFile;
  key: Key;
  findings: Finding[];
}

/** A page with those of its unreached controls that pass the search. */
type ListedPage = CheckedPage & { listed: Control[] };

/** What passes the filters. */
interface Shown {
  findings: Finding[];
  keys: Row[];
  pages: ListedPage[];
}

/** Trees and sheets are compressed with gzip, and in Base64. */
interface Pictures {
  views: { tree?: string; sheets?: number[]; controls?: number[]; reached?: number[] }[];
  sheets: string[] | null;
}

// What internal/live/freeze/picture.go writes.
interface Picture {
  width: number;
  height: number;
  top: PictureRoot;
}

interface PictureRoot {
  sheets: number[] | null;
  children: PictureNode[];
}

interface PictureNode {
  text?: string;
  tag?: string;
  namespace?: string;
  number: number;
  attrs?: [name: string, value: string][];
  /** The pseudo-classes that held. */
  states?: string;
  value?: string;
  checked?: boolean;
  shadow?: PictureRoot;
  frame?: PictureRoot;
  children?: PictureNode[];
}

type PictureMark = 'reached' | 'unreached' | 'faulty';
