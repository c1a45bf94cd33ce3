/** A game as `for_script` in reports/replay/stepper.py writes it. Seats count from 1. */
export interface Story {
  labels: Record<string, string>;
  texts: Record<string, string>;
  strategies: string[];
  start: Table;
  frames: Frame[];
  wins: number[] | null;
  sums?: [name: string, points: number][][];
  chances?: number[][];
  turns?: TurningPoint[];
  // The rest is given to somebody who plays in it.
  you?: number;
  news_from?: number; // the frame of their last move
  food?: string; // the roll
  faces?: Record<string, Face>;
  face_down?: Record<string, string[]>;
}

export interface Face {
  label: string;
  text: string;
  says: string;
  points: number;
  extra_food: number;
  colour: string;
}

/** What is drawn. Whatever differs from the table `before` is marked. */
export interface View {
  story: Story;
  at: number;
  frame: Frame;
  table: Table;
  before: Table;
  isNews: boolean;
}

export type TurningPoint = [frame: number, seat: number, swing: number];

export interface Frame {
  step: number;
  lines: string[];
  changes: Partial<Table>;
  seat?: number;
  animal?: string;
  other?: string;
  cast?: string[];
  extras?: string[];
}

export interface Table {
  round: number;
  last_round: boolean;
  phase: string;
  first: number;
  deck: number;
  bank: number;
  attack: [attacker: string, target: string] | null;
  loose?: string[];
  players: Record<string, { hand: string[]; score: number; discards: number; counters?: Record<string, number> }>;
  animals: Record<string, Animal>;
}

export interface Animal {
  owner: number;
  fate: string;
  points: number;
  fed: boolean;
  food: number;
  need: number;
  fat: number;
  stores: number;
  asleep: boolean;
  poisoned: boolean;
  states?: string[];
  counters?: Record<string, number>;
  card_counters?: Record<string, number>;
  under?: number;
  traits: string[];
  links: { trait: string; role: string; other: string }[];
}

export interface Stepper {
  load(story: Story, isAtEnd: boolean): void;
  goToStep(step: number): void;
}
