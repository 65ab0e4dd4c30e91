// What the page is given: the part of ../model.rs that it reads, and what mod.rs adds.

interface ReportJson {
  project: string;
  summary: Summary;
  hasBaseline: boolean;
  reasons: Record<string, ReasonText>;
  originals: { path: string }[];
  rewritten: { path: string; text: string | null }[];
  groups: GroupJson[];
  tests: TestJson[];
  reduction?: ReductionJson;
}

interface Summary {
  tests: number;
  merged: number;
  leftAlone: Record<string, number>;
  filesLeftAlone: { path: string; reason: string }[];
  sizeBefore: Size;
  sizeAfter: Size;
  reruns: number;
  stages: { name: string; seconds: number }[];
}

interface Size {
  lines: number;
  chars: number;
}

interface Lines {
  start: number;
  end: number;
}

interface ReasonText {
  label: string;
  why: string;
  advice: string;
}

type Form = "single" | "calls" | "parameterized" | "theories" | "jupiter";

interface GroupJson {
  name: string;
  form: Form;
  tests: number[];
  file: number;
  lines: Lines[];
  columns: string[];
  rows: string[][];
  coverageGain: string[];
}

interface Method {
  class: string;
  method: string;
}

interface OriginalJson extends Method {
  file: number;
  lines: Lines;
}

interface Place extends Method {
  row?: number;
  label?: string;
  line: number;
}

interface TestJson extends OriginalJson {
  now: Place;
  cause?: { reason: string; detail: string };
  duplicateOf?: number;
}

interface ReductionJson {
  kept: Kept[];
  dropped: (OriginalJson & { standIns: number[]; otherStandIns?: string[] })[];
  survivors: Mutant[];
  undecided: Mutant[];
}

interface Kept {
  why: string;
  isShortened: boolean;
  addsNothing: boolean;
  onlyKills: Mutant[];
  onlyCovers: string[];
  onlyShows: string[];
}

interface Mutant extends Method {
  line: number;
  change: string;
}

interface Wording {
  headline: string;
  rows: [string, string][];
  linesLeft: number;
  testsMerged: number;
  whyKept: [string, string][];
}

type Rules = Record<"console" | "spellings" | "values", Rule[]>;

interface Rule {
  pattern: string;
  to?: string;
}
