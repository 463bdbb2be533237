// The requests that `src/page/mod.rs` answers, and its replies.

/** Markup from the library's renderers, which escape all text. Nothing else is ever given to `innerHTML`. */
export type Html = string & { readonly escaped: unique symbol };

export interface Source {
  text: string;
  name: string;
  course: string | null;
}

export interface Exercise {
  name: string;
  text: string;
}

export interface Catalogue {
  exercises: (Exercise & { about: string })[];
  index: { exercises: { title: string; algorithms: string[] }[] };
  courses: { id: string; about: string }[];
  /** The algorithms that a fresh exercise can be made for. */
  algorithms: string[];
  example: Exercise & { sheet: string };
  style: string;
}

export interface Tick {
  shown: string;
  written: string;
}

export interface ShortAnswer {
  opening: string;
  options: Tick[];
}

export interface Overview {
  title: string;
  text: string[];
  course: string | null;
  warnings: Html;
  parts: { title: string | null; picture: Html; statement: Html; rules: Html }[];
  runs: { name: string; part: number; asked: boolean }[];
  blank_sheet: string;
  short_answers: ShortAnswer[];
  has_long_names: boolean;
  drawing: Drawing | null;
}

export type Verdict = "right" | "wrong" | "incomplete" | "missing" | "unreadable";

export interface Answer {
  label: string;
  verdict: Verdict;
  marks: number;
  out_of: number;
  first_mistake: { row: number } | null;
  right_under: string[];
}

export interface CellPlace {
  bars: number;
  span: [number, number] | null;
}

export interface Comment {
  name: string;
  line: number | null;
  cell: CellPlace | null;
  hint: Html;
  explanation: Html;
}

export interface Checked {
  report: {
    correct: boolean;
    marks: number;
    out_of: number;
    answers: Answer[];
    notes: { message: string; line: number | null }[];
  };
  comments: Comment[];
}

export interface Pictures {
  graph: Html | null;
  tree: Html | null;
}

export interface Practice {
  rules: string;
  stage: "pick" | "open" | "path" | "cost" | "done";
  prompt: string;
  has_keys: boolean;
  missed: boolean;
  table: Html | null;
  reply: Html;
  summary: Html | null;
  pictures: Pictures;
}

export interface Steps {
  rules: string;
  header: string[];
  rows: { cells: string[]; why: string }[];
  ending: string;
}

export interface Node {
  name: string;
  x: number;
  y: number;
  h: string;
  start: boolean;
  goal: boolean;
}

export interface Edge {
  from: string;
  to: string;
  cost: string;
  two_way: boolean;
}

export interface Drawing {
  nodes: Node[];
  edges: Edge[];
  measured: boolean;
}

/** For each request, what it takes and what it gives. */
export interface Requests {
  catalogue: [object, Catalogue];
  generate: [{ algorithm: string; nodes: number; seed: number; course: string | null }, Exercise];
  overview: [{ source: Source }, Overview];
  check: [{ source: Source; sheet: string }, Checked];
  practice: [{ source: Source; run: number; lines: string[] }, Practice];
  steps: [{ source: Source; run: number }, Steps];
  pictures: [{ source: Source; run: number; rows: number }, Pictures];
  key: [{ source: Source }, Html];
  draw: [{ source: Source; drawing: Drawing }, string];
  open: [{ bytes: number[]; name: string; source: Source }, Exercise & { sheet: string }];
  save: [{ source: Source; sheet: string }, string];
}

export interface Refusal {
  html: Html;
  lines: number[];
}

export type Reply<T> = { ok: T } | { refused: Refusal };
