// What the page makes of the report.

interface Suite {
  /** Every original, the dropped ones last. */
  tests: Test[];
  /** Those of two tests or more, the largest first. */
  groups: Group[];
  tidied: Test[];
  leftAlone: Test[];
  dropped: Test[];
}

interface Test {
  kind: "test";
  /** Its name in an address. */
  key: string;
  title: string;
  old: OriginalJson;
  path: string;
  source: string;
  /** None if it was dropped. */
  now?: Place;
  group?: Group;
  /** As a failure gives it. */
  row?: number;
  values: string[];
  cause?: Cause;
  duplicateOf?: Test;
  kept?: Kept;
  /** Only if it was dropped. */
  standIns?: (Test | string)[];
}

interface Group {
  kind: "group";
  key: string;
  title: string;
  form: Form;
  tests: Test[];
  columns: string[];
  coverageGain: string[];
  hasBaseline: boolean;
  path: string;
  lines: Lines[];
  /** Any lines of its file. */
  text: (lines: Lines) => string;
}

interface Cause extends ReasonText {
  reason: string;
  detail: string;
}

/** What the explorer shows, which is what an address holds. */
interface View {
  query?: string;
  chosen?: Test | Group;
  /** A position in the chosen group's table. */
  row?: number;
  /** The key in an address that fits nothing. */
  missing?: string;
}

interface Found {
  tests: Test[];
  /** Those that the search names, which come first. */
  named: Test[];
  words: Word[];
}

interface Word {
  isValue: boolean;
  isIn: (text: string) => boolean;
}

interface Line {
  number?: number;
  text: string;
  isMarked?: boolean;
}

type Child = Node | string;
