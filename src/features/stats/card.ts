// The card of /stats.
import { QUESTION_KINDS } from '../../games/memory/deal.ts';
import { recentResults, totalsOf, type Total, type PlayerFilter } from '../../store/queries/results.ts';
import type { Store } from '../../store/store.ts';
import type { Card } from '../../view/card.ts';
import { joined, t, type Line, type Named, type Phrase, type Span } from '../../view/text.ts';
import { dailyPlayerOf, type DailyPlayer } from '../daily/queries.ts';
import { currentStreak } from '../daily/streak.ts';
import { TITLES } from '../daily/titles.ts';
import { measureOf } from '../duel/game/endings.ts';
import { LEVELS } from '../duel/game/strategy/strategy.ts';
import type { Rating } from '../duel/rating/glicko.ts';
import { ratingsOf } from '../duel/rating/queries.ts';
import { ratingText } from '../duel/rating/rate.ts';
import { GAMES } from '../games.ts';
import { profileOf } from './profile.ts';

/** How many of a player's latest games the picture's charts cover. */
const CHARTED_GAMES = 100;

type TotalByName = (name: string) => Total | undefined;

const average = ({ sum, count }: Total): number => Number((sum / count).toFixed(1));
const gamesIn = (total: TotalByName): number =>
  GAMES.reduce((sum, { kind }) => sum + (total(`games.${kind}`)?.count ?? 0), 0);
const ifAny = (total: Total | undefined, words: (total: Total) => Span): Span[] => (total ? [words(total)] : []);
const section = (title: Phrase, parts: Span[]): Line[] => (parts.length > 0 ? [[title, ' ', ...joined(parts)]] : []);

function statLines(
  total: TotalByName,
  daily: DailyPlayer | undefined,
  rating: Rating | undefined,
  now: number,
): Line[] {
  const played = GAMES.flatMap(({ kind, name }) =>
    ifAny(total(`games.${kind}`), ({ count }) => t('stats.played', { game: name, count })),
  );
  const games = gamesIn(total);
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
  // The level `undefined` stands for duels against people.
  const duelsAgainst = (levels: readonly (string | undefined)[]): Span[] =>
    (['won', 'lost', 'finished'] as const).flatMap((outcome) => {
      const count = levels.reduce((sum, level) => sum + (total(measureOf(outcome, level))?.count ?? 0), 0);
      return count > 0 ? t(`stats.duels.${outcome}`, { count }) : [];
    });
  const streak = section(t('stats.title.streak'), [
    daily?.best_streak
      ? t('stats.streak', { days: currentStreak(daily, now), best: daily.best_streak })
      : t('stats.noStreak'),
  ]);
  const titles = section(
    t('stats.title.titles'),
    ifAny(total(TITLES), ({ count }) => t('stats.titles', { count })),
  );
  if (games === 0) return [...streak, ...titles];
  return [
    ...section(t('stats.title.games', { games }), played),
    ...section(t('stats.title.bests'), bests.length > 0 ? bests : [t('stats.noBests')]),
    ...section(t('stats.title.guess'), guessing),
    ...section(t('stats.title.memory'), accuracy),
    ...section(t('stats.title.duels'), duelsAgainst([undefined])),
    ...section(t('stats.title.botDuels'), duelsAgainst(LEVELS)),
    ...section(t('stats.title.rating'), rating ? [ratingText(rating)] : []),
    ...streak,
    ...titles,
  ];
}

/** Undefined for a player with neither games nor a daily streak. Streak and rating are the same in every server. */
export async function statsOf(
  store: Store,
  whose: PlayerFilter,
  player: Named,
  now: number,
): Promise<Card | undefined> {
  const { totals, recent, daily, rating } = await store.read(async (db) => ({
    totals: await totalsOf(db, whose),
    recent: await recentResults(db, whose, CHARTED_GAMES),
    daily: await dailyPlayerOf(db, whose.player_id),
    rating: (await ratingsOf(db, [whose.player_id])).get(whose.player_id),
  }));
  if (totals.length === 0 && !daily?.best_streak) return undefined;
  const title = whose.guild_id === undefined ? t('stats.title', { player }) : t('stats.titleInServer', { player });
  const total: TotalByName = (name) => totals.find((found) => found.name === name);
  const skill = total('guess.skill');
  const streak = daily ? currentStreak(daily, now) : 0;
  const picture = profileOf(
    player,
    {
      games: gamesIn(total),
      skill: skill && Math.round(average(skill)),
      rating: rating && Math.round(rating.rating),
      streak,
    },
    recent,
  );
  return { accent: 'blurple', title: [title], lines: statLines(total, daily, rating, now), picture };
}
