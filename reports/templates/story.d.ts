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
  loose?: string[];
  players: Record<string, { hand: string[]; score: number; discards: number }>;
  animals: Record<string, Animal>;
}

export interface Animal {
  owner: number;
  fate: string;
  food: number;
  need: number;
  fat: number;
  stores: number;
  asleep: boolean;
  poisoned: boolean;
  states?: string[];
  traits: string[];
  links: { trait: string; role: string; other: string }[];
}

export interface Stepper {
  load(story: Story, isAtEnd: boolean): void;
  goToStep(step: number): void;
}
