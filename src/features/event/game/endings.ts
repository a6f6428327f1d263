// How a number, or the whole event, comes to its end.
import type { Over, Presences, StopReason } from '../../../games/game.ts';
import { sizeOf } from '../../../games/range.ts';
import { withDelivery } from '../../../view/card.ts';
import { t, type Line } from '../../../view/text.ts';
import { closestLines, closingCard, winnerLines } from './cards.ts';
import { nearestStillThere } from './closest.ts';
import type { EventReport, EventState } from './state.ts';

/** An event of fewer numbers stays off the wins board. */
const FEWEST_FOR_A_WIN = 100;

/** The end of a round, after which the event may or may not go on. */
type Closing = Omit<Over<EventReport>, 'over'>;

function wonBy(game: EventState, winner: string, outcome: 'found' | 'closest', lines: Line[]): Closing {
  const { prize, repeat } = game.settings;
  const isHostAlone = game.secret.leader?.isHost === true && game.entrants === 1;
  const countsAsWin = sizeOf(game.range) >= FEWEST_FOR_A_WIN && !isHostAlone;
  return {
    cards: [withDelivery({ ...closingCard(game, lines), accent: 'green' }, { pings: [winner] })],
    results: [{ player: winner, outcome: 'won', score: game.tries, countsAsWin, wasEntered: true }],
    report: {
      round: { outcome, winner, prize, isChosen: game.isChosen, ...(repeat && { number: game.round }) },
      ...(repeat && { winsInTally: game.round }),
    },
  };
}

export const found = (game: EventState, winner: string): Closing =>
  wonBy(game, winner, 'found', winnerLines(game, winner));

function unwon(game: EventState, lines: Line[]): Over<EventReport> {
  const { round, settings } = game;
  if (round === 1)
    return {
      over: true,
      cards: [closingCard(game, lines)],
      report: { round: { outcome: 'unwon', prize: settings.prize, isChosen: game.isChosen } },
    };
  return {
    over: true,
    cards: [closingCard(game, [...lines, t('event.stillOpen', { round })])],
    report: { winsInTally: round - 1 },
  };
}

export function timeUp(game: EventState, presences: Presences): Over<EventReport> {
  const nearest = nearestStillThere(game.secret.nearest, presences);
  const passedOver = nearest === game.secret.nearest?.[0] ? [] : [t('event.closerLeft')];
  if (nearest)
    return { over: true, ...wonBy(game, nearest.player, 'closest', [...closestLines(game, nearest), ...passedOver]) };
  return unwon(game, [game.round === 1 ? t('event.timeUp') : t('event.over'), ...passedOver]);
}

export function stopped(game: EventState, why: StopReason, now: number): Over<EventReport> {
  const { secret, settings } = game;
  if (secret.leader) return { over: true, ...found(game, secret.leader.player) };
  const ended = settings.forever ? t('event.closed') : t('event.endedEarly');
  // The event's time can only be up here if the last guesses are still unread, and one of them may be the closest.
  if (settings.closest && now >= game.endsAt) return unwon(game, [t('event.over'), t('event.closestUnknown')]);
  return unwon(game, [
    why === 'broken' ? t('event.broken') : ended,
    ...(settings.closest ? [t('event.noClosest')] : []),
  ]);
}
