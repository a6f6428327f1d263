// Rates a duel that has been decided. The change is worked out once for the last card, and again as it is saved, since
// another duel of the same player may end in between.
import type { HookNeeds, Session } from '../../../engine/session.ts';
import { claimMarker, markerOf } from '../../../store/queries/markers.ts';
import type { Store } from '../../../store/store.ts';
import type { Sql, Tables } from '../../../store/tables.ts';
import { withLines } from '../../../view/card.ts';
import { t, type Line, type Phrase } from '../../../view/text.ts';
import { dayOf, endOfDay } from '../../../platform/calendar.ts';
import { duelState, inFixedOrder, USUAL_MAX, type Duel, type DuelStep } from '../game/state.ts';
import { LEVEL_RATINGS } from '../game/strategy/strategy.ts';
import { fixedRating, isProvisional, NEWCOMER, ratingAfter, type Rating } from './glicko.ts';
import { countRatedDuel, ratingsOf, saveRating, updateBoards } from './queries.ts';

/** Glicko's score for each outcome. `finished` is a draw, and any other outcome scores 0. */
const SCORES: Record<string, number | undefined> = { won: 1, finished: 0.5 };

interface Change {
  player: string;
  before: Rating;
  after: Rating;
}

/** The people who have a result in this step. The bot has none. */
const playersOf = ({ results = [] }: DuelStep): string[] => inFixedOrder(results.flatMap(({ player }) => player ?? []));

/**
 * The marker which says that two people have had their one rated duel of the day. Without that limit, one could lose on
 * purpose until the other had any rating. Its key is a pseudonym, so deleting one's data does not reset the limit.
 */
function markerFor(store: Store, players: string[], now: number): Tables['markers'] {
  const day = dayOf(now);
  return { pseudonym: store.pseudonym(`rated.${day}`, players.join(' ')), expires_at: endOfDay(day) };
}

async function changesBy(db: Sql, step: DuelStep, { level }: Duel): Promise<Change[]> {
  const players = playersOf(step);
  const ratings = await ratingsOf(db, players);
  const ratingOf = (player = ''): Rating => ratings.get(player) ?? NEWCOMER;
  return players.map((player) => {
    const opponent = level ? fixedRating(LEVEL_RATINGS[level]) : ratingOf(players.find((id) => id !== player));
    const outcome = step.results?.find((result) => result.player === player)?.outcome ?? '';
    return { player, before: ratingOf(player), after: ratingAfter(ratingOf(player), opponent, SCORES[outcome] ?? 0) };
  });
}

export const ratingText = (rating: Rating): Phrase =>
  isProvisional(rating)
    ? t('rating.provisional', { rating: Math.round(rating.rating) })
    : t('rating.settled', { rating: Math.round(rating.rating) });

function changeLine({ player, before, after }: Change): Line {
  const change = Math.round(after.rating) - Math.round(before.rating);
  return t('duel.rating', { player: { named: player }, rating: ratingText(after), change });
}

/** Adds the changes of rating to a duel's last card, or the reason why there are none. */
export async function withRatings(step: DuelStep, { state }: Session, { store, clock }: HookNeeds): Promise<DuelStep> {
  if (!step.results?.length) return step;
  const game = duelState.parse(state);
  const lines = await store.read(async (db): Promise<Line[]> => {
    if (game.max !== USUAL_MAX) return [{ small: t('duel.unrated.range', { max: USUAL_MAX }) }];
    if (await markerOf(db, markerFor(store, playersOf(step), clock.now()).pseudonym))
      return [{ small: t('duel.unrated.again') }];
    return (await changesBy(db, step, game)).map(changeLine);
  });
  return { ...step, cards: step.cards.map((card) => withLines(card, ...lines)) };
}

export async function saveRatings(db: Sql, step: DuelStep, session: Session, { store }: HookNeeds): Promise<void> {
  const players = playersOf(step);
  if (players.length === 0) return;
  const game = duelState.parse(session.state);
  const isRated =
    game.max === USUAL_MAX &&
    (game.level !== undefined || (await claimMarker(db, markerFor(store, players, session.savedAt))));
  if (isRated) {
    for (const player of players) await countRatedDuel(db, player);
    for (const { player, after } of await changesBy(db, step, game)) await saveRating(db, player, after);
  }
  // An unrated duel may be its players' first in the server, and so put them on its board.
  for (const player of players) await updateBoards(db, player, session.savedAt);
}
