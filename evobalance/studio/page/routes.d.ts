/** What the server is sent and answers. Each route is a method that server.py names. */
import type { Face, Story } from "./story.js";

export interface Routes {
  status: [undefined, Status];
  cards: [undefined, Partial<Design>];
  verdicts: [undefined, Verdicts];
  gallery: [undefined, Sample[]];
  drafts: [undefined, { drafts: Draft[] }];
  game: [undefined, InHand];
  read: [{ edit: CardEdit; text: string; caret: number; players: number }, Reading];
  save: [{ edit: Edit }, Partial<Design> & { saved: [trait: string, card: string] | null }];
  restore: [{ version: string; step: number }, Partial<Design>];
  draft: [Draft, object];
  discard: [{ name: string; values?: Fields }, object];
  estimate: [{ key: string; players: number }, Estimate];
  try: [{ players: number[]; effort: string }, Status];
  stop: [object, Status];
  deal: [Looking & { bots: string[]; card: string }, InHand];
  move: [Looking & { move: string }, InHand];
  undo: [Looking, InHand];
  hint: [Looking, { move: string }];
  review: [Looking, { costly: CostlyMove[]; case: string }];
}

export interface Status {
  version: string;
  is_read_only: boolean;
  ready: string[];
  tries: Tries;
}

// Cards

export interface Design {
  file: string;
  version: string;
  is_saved: boolean;
  is_read_only: boolean;
  error: string | null;
  history: { steps: Step[]; at: number; redo: number | null };
  bots: string[];
  preset: string | null;
  presets: string[];
  cards: Card[];
  traits: Record<string, Face>;
  house_rules: HouseRule[];
  players: number[];
}

export interface Step {
  what: string;
  when: string;
  parent: number | null;
}

export interface Card {
  name: string;
  label: string;
  traits: string[];
  copies: number;
  state: "" | "new" | "changed" | "removed" | "shelved";
  can_be_put_back: boolean;
}

export interface HouseRule {
  key: string;
  label: string;
  value: string;
  is_prose?: boolean;
  values?: [off: string, on: string];
}

export interface Sample {
  label: string;
  text: string;
}

export type Field = "label" | "text" | "points" | "extra_food" | "copies" | "beside";
export type Fields = Record<Field, string>;

export interface Draft {
  name: string;
  card: string;
  trait: string;
  before: Fields;
  values: Fields;
}

export type CardEdit = { kind: "card"; card: string; trait: string; before?: Partial<Fields> } & Partial<Fields>;

export type Edit =
  | CardEdit
  | { kind: "remove" | "put_back"; card: string }
  | { kind: "rule"; key: string; value: string; before: string }
  | { kind: "start"; preset: string; before: string | null };

export interface Reading {
  words: string[];
  mistake: Mistake | null;
  understood?: string;
  estimate?: { key: string; players: number; card: string; trait: string };
}

/** Its places count letters, as Python does. */
export interface Mistake {
  start: number;
  end: number;
  message: string;
  is_unfinished?: boolean;
  offers?: string[];
  passage?: [start: number, end: number];
}

// Estimates and tries

export interface Measure {
  players: number;
  effect: number;
  low: number;
  high: number;
  answer: string;
  games?: number;
}

export interface Estimate {
  key: string;
  is_done: boolean;
  failure: string;
  loops: Loop[];
  closing: Record<string, string>;
  cards: Record<string, Measure[]>;
}

export interface Loop {
  text: string;
  limit: string; // the texts that close it
  story: Story | null;
}

export interface Tries {
  running: { task: string; share: number; seconds: number | null; cards: Record<string, Measure[]> } | null;
  failure: string;
  done: Try[];
}

export interface Try {
  name: string;
  title: string;
  when: string;
  players: number[];
  games: number;
  findings: { topic: string; text: string }[];
}

export interface Verdicts {
  cards: Record<string, Verdict>;
  alerts: { name: string; outdated: string; found: { kind: string; text: string; anchor: string }[] } | null;
}

export interface Verdict {
  measures: Measure[];
  outdated: string;
  fixes: Fix[];
}

export interface Fix {
  trait: string;
  change: string;
  is_store: boolean;
  values: { points?: number; extra_food?: number; text?: string };
  measures: Measure[];
}

// Play

export interface Looking {
  position: string;
}

export interface InHand {
  game: Game | null;
  notice: string;
}

export interface Game extends Looking {
  seat: number;
  is_over: boolean;
  played: number;
  story: Story;
  moves: Move[];
  question: { words: string; victims: string[] } | null;
}

export interface Move {
  move: string;
  words: string;
  follows: string;
  clicks: string[][];
  needs_button: boolean;
}

export interface CostlyMove {
  round: number;
  step: number;
  played: string;
  instead: string;
  cost: number;
  margin: number;
}
