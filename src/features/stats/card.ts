// The card of /stats, and the data for its chart.
import { guessRecord } from '../../games/guess/review.ts';
import { isUsual } from '../../games/guess/rules.ts';
import { QUESTION_KINDS } from '../../games/memory/deal.ts';
import { parseStored } from '../../store/json.ts';
import { recentResults, totalsOf, type ResultRow, type Total, type PlayerFilter } from '../../store/queries/results.ts';
import type { Store } from '../../store/store.ts';
import type { Card } from '../../view/card.ts';
import type { ChartData } from '../../view/chart/chart-data.ts';
import { joined, t, type Line, type Named, type Phrase, type Span } from '../../view/text.ts';
import { dayOf } from '../daily/game/daily.ts';
import { dailyOf, type DailyRow } from '../daily/queries.ts';
import { streakOn } from '../daily/storage.ts';
import { GAMES } from '../games.ts';

const CHARTED_GAMES = 100;

type Totals = (name: string) => Total | undefined;

const average = ({ sum, count }: Total): number => Number((sum / count).toFixed(1));
const ifAny = (total: Total | undefined, words: (total: Total) => Span): Span[] => (total ? [words(total)] : []);
const section = (title: Phrase, parts: Span[]): Line[] => (parts.length > 0 ? [[title, ' ', ...joined(parts)]] : []);

function statLines(total: Totals, daily: DailyRow | undefined, now: number): Line[] {
  const played = GAMES.flatMap(({ kind, name }) =>
    ifAny(total(`games.${kind}`), ({ count }) => t('stats.played', { game: name, count })),
  );
  const games = GAMES.reduce((sum, { kind }) => sum + (total(`games.${kind}`)?.count ?? 0), 0);
  const bests = GAMES.flatMap(({ best }) => {
    const value = best && total(best.measure)?.[best.of];
    // A best of 0 is not worth showing.
    return best && value ? best.words(value) : [];
  });
  const guessing = [
    ...ifAny(total('guess.tries'), (tries) => t('stats.averageTries', { tries: average(tries) })),
    ...ifAny(total('guess.skill'), (skill) => t('stats.averageSkill', { skill: average(skill) })),
  ];
  const accuracy = QUESTION_KINDS.flatMap((kind) =>
    ifAny(total(`memory.${kind}`), ({ sum, count }) =>
      t('stats.accuracy', { question: kind, percent: Math.round((100 * sum) / count), right: sum, count }),
    ),
  );
  const duels = (['won', 'lost', 'finished'] as const).flatMap((outcome) =>
    ifAny(total(`duel.${outcome}`), ({ count }) => t(`stats.duels.${outcome}`, { count })),
  );
  const streak = section(t('stats.title.streak'), [
    daily?.best_streak
      ? t('stats.streak', { days: streakOn(daily, dayOf(now)), best: daily.best_streak })
      : t('stats.noStreak'),
  ]);
  if (games === 0) return streak;
  return [
    ...section(t('stats.title.games', { games }), played),
    ...section(t('stats.title.bests'), bests.length > 0 ? bests : [t('stats.noBests')]),
    ...section(t('stats.title.guess'), guessing),
    ...section(t('stats.title.memory'), accuracy),
    ...section(t('stats.title.duels'), duels),
    ...streak,
  ];
}

/** Undefined when there is nothing to draw. */
function chartData(recent: ResultRow[]): ChartData | undefined {
  const inOrder = recent.toReversed();
  const isUsualGuess = ({ kind, outcome, detail }: ResultRow): boolean => {
    const record = kind === 'guess' && outcome === 'won' ? parseStored(guessRecord, detail ?? '') : undefined;
    return record !== undefined && isUsual(record);
  };
  const percents = (game: string): number[] =>
    inOrder.flatMap(({ kind, percent }) => (kind === game ? (percent ?? []) : []));
  const data = {
    tries: inOrder.filter(isUsualGuess).map(({ score }) => score),
    skill: percents('guess'),
    memory: percents('memory'),
  };
  return Object.values(data).some(({ length }) => length > 0) ? data : undefined;
}

/** Undefined for a player with no games. A daily belongs to no one server, so a streak alone is enough. */
export async function statsOf(
  store: Store,
  whose: PlayerFilter,
  player: Named,
  now: number,
): Promise<{ card: Card; chart?: ChartData } | undefined> {
  const { totals, recent, daily } = await store.read(async (db) => ({
    totals: await totalsOf(db, whose),
    recent: await recentResults(db, whose, CHARTED_GAMES),
    daily: await dailyOf(db, whose.player_id),
  }));
  if (totals.length === 0 && !daily?.best_streak) return undefined;
  const title = whose.guild_id === undefined ? t('stats.title', { player }) : t('stats.titleInServer', { player });
  const total: Totals = (name) => totals.find((found) => found.name === name);
  return { card: { lines: [title, ...statLines(total, daily, now)] }, chart: chartData(recent) };
}
