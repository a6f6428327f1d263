// The winners of an event that repeats. They are database rows and no part of its state, so that it can run for ever.
import type { Names } from '../../engine/names.ts';
import type { Session } from '../../engine/session.ts';
import type { Sql } from '../../store/tables.ts';
import { joined, t, type Line } from '../../view/text.ts';
import { topOfTally, winsInTally } from './queries.ts';

const SHOWN_MEANWHILE = 10;
const SHOWN_AT_THE_END = 25;

interface Tally {
  /** The wins of everyone together. */
  wins: number;
  /** The player whose win is not saved yet. */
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
  const listed = shown.map(([named, own]) => t('tally.winner', { player: { named, name: nameOf(named) }, wins: own }));
  const rest = shown.reduce((left, [, own]) => left - own, wins);
  const winners = joined([...listed, ...(rest > 0 ? [t('tally.others', { wins: rest })] : [])]);
  return [isFinal ? t('tally.final', { winners }) : t('tally.soFar', { winners })];
}
