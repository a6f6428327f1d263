// Plugs events into the engine: their policy, their record of winners, and what their cards say beyond the rules.
import { enrol } from '../../engine/persistence/credit.ts';
import { CASUAL } from '../../engine/policy.ts';
import type { GamePlugin, HookNeeds, Session } from '../../engine/session.ts';
import type { Sql } from '../../store/tables.ts';
import { withDelivery, withLines, type Card } from '../../view/card.ts';
import { t, type Line } from '../../view/text.ts';
import { event, playerToCheck, withoutNearGuessOf } from './game/event.ts';
import type { EventOptions, EventReport, EventState, EventStep } from './game/state.ts';
import { addRound, addToTally } from './queries.ts';
import { tallyLines } from './tally.ts';

function withTally(card: Card, tally: Line[]): Card {
  const smallPrint = card.lines.findIndex((line) => typeof line === 'object' && 'small' in line);
  return { ...card, lines: card.lines.toSpliced(smallPrint < 0 ? Infinity : smallPrint, 0, ...tally) };
}

function pingingHost(card: Card, host: string): Card {
  const pings = [...new Set([...(card.delivery?.pings ?? []), host])];
  return withDelivery(withLines(card, { small: t('event.hostPing', { player: { player: host } }) }), { pings });
}

/** Adds the tally of winners to the card that closes a round, and pings the host with the last card. */
async function decorate(step: EventStep, before: Session, { store, names }: HookNeeds): Promise<EventStep> {
  const isFinal = 'over' in step;
  const { round, winsInTally: wins } = step.report ?? {};
  const tally =
    wins === undefined
      ? []
      : await store.read((db) => tallyLines(db, names, before, { wins, newest: round?.winner, isFinal }));
  const cards = step.cards
    .map((card, index) => (index === 0 ? withTally(card, tally) : card))
    .map((card) => (isFinal && before.owner !== '' ? pingingHost(card, before.owner) : card));
  return { ...step, cards };
}

/** Puts a round that has ended on the channel's record. */
async function onSave(db: Sql, step: EventStep, session: Session, needs: HookNeeds): Promise<void> {
  if (!step.report?.round) return;
  const { outcome, winner, prize, number, isChosen } = step.report.round;
  const { guildId: guild_id, owner: host } = session;
  if (host !== '') await enrol(db, needs, { guild_id, player_id: host }, session.names[host]);
  await addRound(db, {
    channel_id: session.channelId,
    ended_at: session.savedAt,
    session_id: session.id,
    guild_id,
    round: number ?? null,
    outcome,
    player_id: winner ?? null,
    prize: prize === undefined ? null : JSON.stringify(prize),
    host_id: host === '' ? null : host,
    is_chosen: isChosen === null ? null : Number(isChosen),
  });
  // The tally is deleted with its event, so the last round is not added to it.
  if (winner !== undefined && !('over' in step)) await addToTally(db, session.id, winner);
}

export const eventPlugin: GamePlugin<EventOptions, EventState, EventReport> = {
  ...event,
  // A prize is at stake, so no guess may be missed. /answer and /event status work without any card.
  policy: {
    ...CASUAL,
    deadline: 'fixed',
    hasPriority: true,
    backfills: true,
    ifAskedToStop: () => t('stop.event'),
    needsEveryCard: false,
    hasLiveCard: false,
    survivesThrow: ['move', 'command'],
    durableMs: 24 * 3_600_000,
    playAgain: false,
  },
  hooks: {
    decorate,
    onSave,
    playerToCheck,
    forgetPlayer: withoutNearGuessOf,
    limitsTries: ({ settings }) => settings.guesses !== undefined,
    needsRoles: ({ settings }) => settings.role !== undefined,
  },
};
