// What a picture shows, as plain data. A card stores this, and the picture is drawn from it when the card is sent.
// `Label` is the type of its words: a `Caption` on a card, and a string by the time it is drawn.
import type { Colour } from '../colours.ts';

/** The whole numbers from `min` to `max`, both included. */
interface Run {
  min: number;
  max: number;
}

/** A guess, as a row in the picture of a search. */
export interface SearchRow<Label> {
  guess: number;
  /** The numbers that were still possible before the guess, in ascending order. The guess may lie outside them. */
  possible: Run[];
  /** What the player was told: that the number is higher or lower, or that they had hit it. A last miss has no answer. */
  answer?: 'higher' | 'lower' | 'hit';
  /** The guesses that would have been best, if the search is being judged. */
  best?: Run;
  /** The guess was the costliest of all, or its answer was a lie. */
  flaw?: 'cost' | 'lie';
  /** A few characters beside the row, such as "+0.12" or "lie". */
  note?: Label;
}

/** A player's search for a number, guess by guess. */
export interface Search<Label> {
  /** Whose search it is, if the picture has more than one. */
  player?: Label;
  target: number;
  rows: SearchRow<Label>[];
  /** Says how many later guesses are left out, if any are. */
  more?: Label;
}

/** A large number over its label, such as "94" over "Skill". */
export interface Stat<Label> {
  value: Label;
  label: Label;
}

/** The parts that every picture has. */
interface Frame<Label> {
  accent: Colour;
  title: Label;
  subtitle?: Label;
  /** Up to four. */
  stats: Stat<Label>[];
}

/** A search, or two side by side, as number lines that narrow with each guess. See `MAX_SEARCH_ROWS`. */
export interface SearchFigure<Label> extends Frame<Label> {
  kind: 'search';
  searches: Search<Label>[];
  /** The names of the marks that the picture uses. */
  legend: { possible: Label; best?: Label; cost?: Label; lie?: Label };
}

export const MAX_SEARCH_ROWS = 16;

/** A game as a row of up to 21 tiles, one for each guess, with none of its numbers. `gap` stands for guesses left out. */
export interface TilesFigure<Label> extends Frame<Label> {
  kind: 'tiles';
  tiles: ('good' | 'fair' | 'poor' | 'gap' | 'hit')[];
}

/** The best one to three players, the best first. Players who tie have the same `rank`. */
export interface PodiumFigure<Label> extends Frame<Label> {
  kind: 'podium';
  places: { rank: number; player: Label; score: Label }[];
}

/** A player's stats, with a chart of each kind for which they have games. */
export interface ProfileFigure<Label> extends Frame<Label> {
  kind: 'profile';
  /** A bar chart. `names` stand below the bars. */
  bars?: { title: Label; names: string[]; counts: number[] };
  /** Up to three lines of up to 100 values from 0 to 100, oldest first. */
  progress?: { title: Label; lines: { name: Label; colour: Colour; values: number[] }[] };
}

export type Figure<Label> = SearchFigure<Label> | TilesFigure<Label> | PodiumFigure<Label> | ProfileFigure<Label>;
