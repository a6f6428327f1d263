import { counted, type Card, type Line } from '../card.ts';
import { dayOf } from '../games/daily.ts';
import { guessRecord } from '../games/guess/review.ts';
import { isUsual } from '../games/guess/rules.ts';
import { GAMES } from '../games/index.ts';
import { QUESTION_KINDS } from '../games/memory/board.ts';
import { streakOn } from '../sessions/daily.ts';
import type { Names } from '../sessions/names.ts';
import { dailyOf, type DailyRow } from '../store/dailies.ts';
import { parseStored } from '../store/json.ts';
import { recentResults, totalsOf, type ResultRow, type Total, type Whose } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import type { ChartData } from './chart.ts';

const CHARTED_GAMES = 100;

type Totals = (name: string) => Total | undefined;

const average = ({ sum, count }: Total): number => Number((sum / count).toFixed(1));
const ifAny = (total: Total | undefined, say: (total: Total) => string): string[] => (total ? [say(total)] : []);
const section = (emoji: string, title: string, parts: string[]): Line[] =>
  parts.length > 0 ? [[`${emoji} `, { bold: `${title}:` }, ` ${parts.join(' · ')}`]] : [];

function statLines(total: Totals, daily: DailyRow | undefined, now: number): Line[] {
  const played = GAMES.flatMap(({ kind, name }) => ifAny(total(`games.${kind}`), ({ count }) => `${name} ${count}`));
  const games = GAMES.reduce((sum, { kind }) => sum + (total(`games.${kind}`)?.count ?? 0), 0);
  const bests = GAMES.flatMap(({ best }) => {
    const value = best && total(best.measure)?.[best.of];
    // A best of 0 is none.
    return best && value ? best.words(value) : [];
  });
  const guessing = [
    ...ifAny(total('guess.tries'), (tries) => `${average(tries)} tries`),
    ...ifAny(total('guess.skill'), (skill) => `skill ${average(skill)}`),
  ];
  const accuracy = QUESTION_KINDS.flatMap((kind) =>
    ifAny(
      total(`memory.${kind}`),
      ({ sum, count }) => `${kind} ${Math.round((100 * sum) / count)}% (${sum} of ${count})`,
    ),
  );
  const duels = Object.entries({ won: 'won', lost: 'lost', finished: 'drawn' }).flatMap(([outcome, word]) =>
    ifAny(total(`duel.${outcome}`), ({ count }) => `${count} ${word}`),
  );
  const streak = daily?.best_streak
    ? [counted(streakOn(daily, dayOf(now)), 'day'), `best ${daily.best_streak}`]
    : ['none yet. Solve a daily to start one.'];
  if (games === 0) return section('🔥', 'Daily streak', streak);
  return [
    ...section('🎲', counted(games, 'game'), played),
    ...section(
      '🏅',
      'Bests',
      bests.length > 0 ? bests : ['none yet. They come from unseeded games with the usual options.'],
    ),
    ...section('🎯', 'Guess averages', guessing),
    ...section('🧠', 'Memory accuracy', accuracy),
    ...section('⚔️', 'Duels', duels),
    ...section('🔥', 'Daily streak', streak),
  ];
}

/** Undefined when there is nothing to draw. */
function chartData(recent: ResultRow[]): ChartData | undefined {
  const inOrder = recent.toReversed();
  const isUsualGuess = ({ kind, outcome, detail }: ResultRow): boolean => {
    const record = kind === 'guess' && outcome === 'won' ? parseStored(guessRecord, detail ?? '') : undefined;
    return record !== undefined && isUsual(record);
  };
  const percents = (...kinds: string[]): number[] =>
    inOrder.flatMap(({ kind, percent }) => (kinds.includes(kind) ? (percent ?? []) : []));
  const data = {
    tries: inOrder.filter(isUsualGuess).map(({ score }) => score),
    skill: percents('guess'),
    memory: percents('memory', 'memory-relaxed'),
  };
  return Object.values(data).some(({ length }) => length > 0) ? data : undefined;
}

/** Undefined for a player with no games. A daily belongs to no one server, so a streak alone is enough. */
export async function statsOf(
  { store, names }: { store: Store; names: Names },
  whose: Whose,
  now: number,
): Promise<{ card: Card; chart?: ChartData } | undefined> {
  const { player_id: player, guild_id: guildId } = whose;
  const { totals, recent, daily, nameOf } = await store.read(async (db) => ({
    totals: await totalsOf(db, whose),
    recent: await recentResults(db, whose, CHARTED_GAMES),
    daily: await dailyOf(db, player),
    nameOf: guildId === undefined ? undefined : await names.lookUp(db, guildId, [player]),
  }));
  if (totals.length === 0 && !daily?.best_streak) return undefined;
  const title = [
    '📊 ',
    { bold: 'Stats' },
    ' for ',
    ...(nameOf ? [{ named: player, name: nameOf(player) }, ' in this server'] : [{ player }]),
  ];
  const total: Totals = (name) => totals.find((found) => found.name === name);
  return { card: { lines: [title, ...statLines(total, daily, now)] }, chart: chartData(recent) };
}
