// The part of src/report/model.rs that the page reads.

interface Compression {
  project: string;
  summary: Summary;
  reasons: Record<string, { label: string; why: string; advice: string }>;
  originals: { path: string }[];
  rewritten: { path: string; text: string | null }[];
  groups: Group[];
  tests: Test[];
}

interface Summary {
  tests: number;
  merged: number;
  groups: number;
  tidied: number;
  filesLeftAlone: { path: string; reason: string }[];
  clonesOutOfScope: number;
  sizeBefore: Size;
  sizeAfter: Size;
  before: Measured;
  after: Measured;
  reruns: number;
  stages: { name: string; seconds: number }[];
  seconds: number;
  remarks: string[];
}

interface Size {
  lines: number;
  chars: number;
}

interface Measured {
  outcomes: { passed: number; failed: number; skipped: number };
  coverage: { lines: Counter; branches: Counter };
}

interface Counter {
  covered: number;
  total: number;
}

interface Lines {
  start: number;
  end: number;
}

interface Group {
  name: string;
  form: "single" | "calls" | "parameterized" | "theories" | "jupiter";
  tests: number[];
  original: string;
  file: number;
  lines: Lines[];
  columns: string[];
  rows: string[][];
}

interface Test {
  class: string;
  method: string;
  file: number;
  lines: Lines;
  now: { class: string; method: string; row?: number; group?: number; line: number };
  cause?: { reason: string; detail: string };
}

/** What the explorer lists and shows: an index into the groups or into the tests. */
interface Choice {
  kind: "group" | "test";
  index: number;
}

type Child = Node | string;
