// Works out from delivery events whether a game's players can see its question, and so when its deadline is due. These
// are pure functions, with no clock, database or timer.
import type { Input, Resume } from '../../games/game.ts';
import { hasChannelRoute, visibilityOf } from '../placement.ts';
import { GIVE_UP_AFTER_MS, policyOf } from '../policy.ts';
import type { DeliveryEvent, Outgoing } from '../ports/outbox.ts';
import type { Session } from '../session.ts';

/** Most times in a row that a deleted question is asked again. Another bot may be deleting every card. */
const MAX_LOSSES = 5;
const MAX_DELETIONS_KEPT = 200;
/** Players who have been kept waiting for this long may well have left, and are not blamed for that. */
const EXCUSED_AFTER_MS = 60_000;

/** An input that the engine owes a game. `discard` ends a game that nobody has seen, with no card and no result. */
export type Pending = Input | { kind: 'discard' };

export const UNREACHABLE: Input = { kind: 'stop', why: 'unreachable' };

/** Returns a new object each time, so that one gap can be told from the next. `awayMs` is filled in later. */
export const resuming = (why: Resume['why']): Resume => ({ kind: 'resume', why, awayMs: 0 });

/** What a process knows of a running game beyond what is saved. */
export interface Status {
  readonly question:
    | 'sending' // its card is on its way, or is behind a flash that is still showing
    | 'stalled' // the same, after a try that failed
    | 'hiding' // the flash is being hidden, and only afterwards can it be told whether a move came too early
    | 'shown'
    | 'noRoute'; // no token leads to its card, until a player's next press brings one
  /** The ids of the cards that the players are still waiting for. */
  readonly awaited: readonly string[];
  /** The id of the message with the game's newest card. */
  readonly messageId?: string;
  /** Messages that were deleted while a card was on its way. One of them may turn out to be that card's. */
  readonly deleted: readonly string[];
  /** How often the question has been deleted since the last move. */
  readonly losses: number;
  /** Time that is added to the deadline `wakeAt`. It lapses when a step sets another deadline. */
  readonly extra?: { wakeAt: number; ms: number };
  /** Since the last move, an answer may have been lost or the bot was long away. So silence is not taken for quitting. */
  readonly isExcused?: boolean;
  /** An input that has to be applied before any other. It stays here until it has been saved. */
  readonly pending?: Pending;
}

export const INITIAL_STATUS: Status = { question: 'shown', awaited: [], deleted: [], losses: 0 };

type CardEvent = (DeliveryEvent | { kind: 'posted' }) & { outgoing: Pick<Outgoing, 'id' | 'card' | 'from'> };

export type StatusEvent =
  | CardEvent
  | { kind: 'deleted'; messageIds: string[] }
  | { kind: 'moved' } // a move has counted
  | { kind: 'interrupted'; lostMs?: number }; // the players could not answer. Without `lostMs`, an answer may be lost.

interface Transition {
  status: Status;
  /** An input that the game is to get at once. */
  input?: Pending;
}

type GameFacts = Pick<Session, 'game' | 'placement' | 'state' | 'wakeAt' | 'savedAt'>;

export const isQuestionUnseen = ({ question }: Status): boolean => question === 'stalled' || question === 'noRoute';

export const isAboutToEnd = ({ pending }: Status): boolean => pending?.kind === 'stop' || pending?.kind === 'discard';

const extraMs = ({ extra }: Status, { wakeAt }: GameFacts): number => (extra?.wakeAt === wakeAt ? extra.ms : 0);

/** Gives the players their whole time to answer again, from `now`. */
function restartWait(status: Status, session: GameFacts, now: number, lostMs: number): Status {
  const ms = Math.max(extraMs(status, session), now - session.savedAt);
  return { ...status, extra: { wakeAt: session.wakeAt, ms }, ...(lostMs >= EXCUSED_AFTER_MS && { isExcused: true }) };
}

const withPending = (status: Status, input: Pending): Transition => ({ status: { ...status, pending: input }, input });

function askAgain(status: Status): Transition {
  if (isAboutToEnd(status)) return { status };
  if (status.losses >= MAX_LOSSES) return withPending(status, UNREACHABLE);
  return withPending({ ...status, losses: status.losses + 1 }, resuming('lost'));
}

/** Asks again if the question's message has been deleted. That cannot be told while a card is still on its way. */
function checkDeletions(status: Status): Transition {
  const { awaited, deleted, messageId } = status;
  if (awaited.length > 0 || deleted.length === 0) return { status };
  const checked = { ...status, deleted: INITIAL_STATUS.deleted };
  return messageId !== undefined && deleted.includes(messageId) ? askAgain(checked) : { status: checked };
}

function afterCardEvent(status: Status, event: CardEvent, session: GameFacts, now: number): Transition {
  const { id, card, from } = event.outgoing;
  const { needsEveryCard } = policyOf(session.game);

  /** The players no longer wait for this card, so their own time to answer begins. */
  function settled(before: Status): Status {
    const awaited = before.awaited.filter((other) => other !== id);
    const question = isQuestionUnseen(before) ? before.question : awaited.length > 0 ? 'sending' : 'shown';
    const next = { ...before, question, awaited } as const;
    return awaited.length < before.awaited.length ? restartWait(next, session, now, now - session.savedAt) : next;
  }

  switch (event.kind) {
    case 'posted': {
      const question = isQuestionUnseen(status) ? 'stalled' : status.question === 'hiding' ? 'hiding' : 'sending';
      return { status: { ...status, question, awaited: [...status.awaited, id] } };
    }
    case 'stalled':
      return { status: { ...status, question: 'stalled' } };
    case 'sent': {
      const { ephemeral, flash } = card.delivery;
      const sent: Status = {
        ...status,
        question: 'sending',
        messageId: ephemeral ? status.messageId : event.messageId,
      };
      if (event.isPrivate && !ephemeral && session.game.audience !== 'solo')
        return withPending(settled(sent), { kind: 'stop', why: 'unseen' });
      // After a timed flash, the players are still waiting for its question.
      return flash?.ms === undefined ? checkDeletions(settled(sent)) : { status: sent };
    }
    case 'hiding':
      return { status: { ...status, question: 'hiding', messageId: undefined } };
    case 'hidden': {
      const checked = checkDeletions(settled({ ...status, messageId: event.messageId }));
      return { status: checked.status, input: { kind: 'shown', at: event.at } };
    }
    case 'lost':
      return needsEveryCard ? askAgain(settled(status)) : { status: settled(status) };
    case 'withdrawn':
      return checkDeletions(settled(status));
    case 'unacknowledged':
      return withPending(settled(status), { kind: 'discard' });
    case 'failed': {
      // Without its first card nobody knows of a public game, and it would block their channel all the same.
      const isUnknown = from?.revision === 1 && visibilityOf(session.placement) === 'public';
      if (!isUnknown && !hasChannelRoute(session.placement))
        return { status: settled({ ...status, question: 'noRoute' }) };
      const isFatal = isUnknown || needsEveryCard || event.channelGone;
      return isFatal ? withPending(settled(status), UNREACHABLE) : { status: settled(status) };
    }
  }
}

/** Tells the game whether a card with pings has notified anyone. Only a new message does. */
function withPingResult(transition: Transition, event: CardEvent): Transition {
  const { status, input } = transition;
  const hasPings = Boolean(event.outgoing.card.delivery.pings?.length);
  if (!hasPings || event.kind === 'posted' || event.kind === 'stalled') return transition;
  if (event.kind === 'sent' && !event.isEdit) return { status, input: input ?? { kind: 'pinged' } };
  return status.pending ? transition : withPending(status, { kind: 'unpinged' });
}

export function nextStatus(status: Status, event: StatusEvent, session: GameFacts, now: number): Transition {
  const { isToldOfOutages, needsEveryCard } = policyOf(session.game);
  switch (event.kind) {
    case 'moved':
      return { status: status.losses > 0 || status.isExcused ? { ...status, losses: 0, isExcused: false } : status };
    case 'interrupted': {
      const { lostMs = Infinity } = event;
      const isOutage = isToldOfOutages && lostMs >= EXCUSED_AFTER_MS && !status.pending;
      return {
        status: isOutage ? { ...status, pending: resuming('outage') } : restartWait(status, session, now, lostMs),
      };
    }
    case 'deleted': {
      if (!needsEveryCard) return { status };
      return checkDeletions({
        ...status,
        deleted: [...status.deleted, ...event.messageIds].slice(-MAX_DELETIONS_KEPT),
      });
    }
    default:
      return withPingResult(afterCardEvent(status, event, session, now), event);
  }
}

/** When the game next needs attention if no player moves. It is undefined if no timer is needed. */
export function dueAt(status: Status, session: GameFacts): number | undefined {
  const { deadline } = policyOf(session.game);
  if (deadline === 'none') return undefined;
  if (status.pending) return 0;
  if (deadline === 'fixed' || session.game.hooks?.isSettling?.(session.state)) return session.wakeAt;
  if (status.question === 'noRoute') return session.savedAt + extraMs(status, session) + GIVE_UP_AFTER_MS;
  return status.awaited.length > 0 ? undefined : session.wakeAt + extraMs(status, session);
}
