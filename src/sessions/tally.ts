// The winners of an event that repeats. They are rows, and not part of its state, so that it can run for ever.
import { counted, type Line, type Span } from '../card.ts';
import { topOfTally, winsInTally } from '../store/events.ts';
import type { Sql } from '../store/tables.ts';
import type { Names } from './names.ts';
import type { Session } from './session.ts';

const SHOWN_MEANWHILE = 10;
const SHOWN_AT_THE_END = 25;

interface Tally {
  /** Of everyone together. */
  wins: number;
  /** Whose win is not saved yet. */
  newest?: string;
  isFinal?: boolean;
}

export async function tallyLines(
  db: Sql,
  names: Pick<Names, 'lookUp'>,
  { id, guildId }: Session,
  { wins, newest, isFinal }: Tally,
): Promise<Line[]> {
  const top = await topOfTally(db, id, isFinal ? SHOWN_AT_THE_END : SHOWN_MEANWHILE);
  const winsOf = new Map(top.map((row) => [row.player_id, row.wins]));
  if (newest !== undefined) winsOf.set(newest, (await winsInTally(db, id, newest)) + 1);
  if (winsOf.size === 0) return [];
  const nameOf = await names.lookUp(db, guildId, [...winsOf.keys()]);
  const shown = [...winsOf].sort(([, a], [, b]) => b - a);
  const spans = shown.flatMap(([named, own], place): Span[] => [
    place > 0 ? ' · ' : ' ',
    { named, name: nameOf(named) },
    ` (${counted(own, 'win')})`,
  ]);
  const rest = shown.reduce((left, [, own]) => left - own, wins);
  const others = rest > 0 ? ` · others (${counted(rest, 'win')})` : '';
  return [['📊 ', { bold: isFinal ? 'Winners:' : 'Winners so far:' }, ...spans, others]];
}
