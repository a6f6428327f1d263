// Where a game's open question is, and when the game is next due. There is no clock, store or timer in here.
import type { Input, Resume } from '../games/game.ts';
import { hasChannelRoute, visibilityOf } from './placement.ts';
import { GIVE_UP_AFTER_MS, policyOf } from './policy.ts';
import type { DeliveryEvent, Outgoing } from './ports/outbox.ts';
import type { Session } from './session.ts';

/** Something that deletes every card would otherwise keep a game dealing for ever. */
const MAX_LOSSES = 5;
const MAX_DELETIONS_KEPT = 200;

/** Players who are kept waiting for this long may well leave. */
const EXCUSED_AFTER_MS = 60_000;

export const UNREACHABLE: Input = { kind: 'stop', why: 'unreachable' };
const PINGED: Input = { kind: 'pinged' };
const UNPINGED: Input = { kind: 'unpinged' };
const UNSEEN: Input = { kind: 'stop', why: 'unseen' };
/** Ends a game that nobody has seen, with no card and no result. */
export const DISOWNED: Input = { kind: 'stop', why: 'unreachable' };

/** A new object each time, so that one gap can be told from the next. `awayMs` is filled in when it is applied. */
export const resuming = (why: Resume['why']): Resume => ({ kind: 'resume', why, awayMs: 0 });

/** What a process knows of a game beyond what is saved. */
export interface Progress {
  readonly question:
    | 'sending' // on its way, or behind numbers that are still up
    | 'stalled' // the same, after a try that failed
    | 'hiding' // moves wait, since only afterwards can it be told whether they came too early
    | 'up'
    | 'cutOff'; // no token leads to it, until a player's next click brings one
  /** The ids of the cards that the players are still waiting for. */
  readonly underWay: readonly string[];
  /** The message with its newest card. */
  readonly messageId?: string;
  /** Messages that were deleted while a card was on its way, whose id was not known yet. */
  readonly deleted: readonly string[];
  /** Questions lost since the last move. */
  readonly losses: number;
  /** Time added to the deadline `wakeAt`. A step that keeps that deadline, like one answer of a crowd's, keeps this. */
  readonly extra?: { wakeAt: number; ms: number };
  /** Since the last move an answer may have been lost, or the bot was long out of reach, so silence is no quit. */
  readonly isExcused?: boolean;
  /** An input that has to come before anything else, once it can be saved. */
  readonly pending?: Input;
}

export const AT_REST: Progress = { question: 'up', underWay: [], deleted: [], losses: 0 };

type CardNews = (DeliveryEvent | { kind: 'posted' }) & { outgoing: Pick<Outgoing, 'id' | 'card' | 'from'> };

export type News =
  | CardNews
  | { kind: 'deleted'; messageIds: string[] }
  | { kind: 'moved' } // a move has counted
  | { kind: 'delayed'; lostMs?: number }; // the players were kept from answering: for so long, or else an answer may be lost

interface Heard {
  progress: Progress;
  /** For the game, at once. */
  input?: Input;
}

type Known = Pick<Session, 'game' | 'placement' | 'state' | 'wakeAt' | 'savedAt'>;

export const isUnseen = ({ question }: Progress): boolean => question === 'stalled' || question === 'cutOff';

const extraMs = ({ extra }: Progress, { wakeAt }: Known): number => (extra?.wakeAt === wakeAt ? extra.ms : 0);

/** Gives the players their whole wait again. */
function restartWait(progress: Progress, session: Known, now: number, lostMs: number): Progress {
  const ms = Math.max(extraMs(progress, session), now - session.savedAt);
  return { ...progress, extra: { wakeAt: session.wakeAt, ms }, ...(lostMs >= EXCUSED_AFTER_MS && { isExcused: true }) };
}

const giveUp = (progress: Progress, input: Input = UNREACHABLE): Heard => ({
  progress: { ...progress, pending: input },
  input,
});

function askAgain(progress: Progress): Heard {
  if (progress.pending?.kind === 'stop') return { progress };
  if (progress.losses >= MAX_LOSSES) return giveUp(progress);
  const input = resuming('lost');
  return { progress: { ...progress, losses: progress.losses + 1, pending: input }, input };
}

/** A card on its way may ask the question anew, or be the one that was deleted, so that is judged once it is there. */
function judgeDeletions(progress: Progress): Heard {
  const { underWay, deleted, messageId } = progress;
  if (underWay.length > 0 || deleted.length === 0) return { progress };
  const judged = { ...progress, deleted: AT_REST.deleted };
  return messageId !== undefined && deleted.includes(messageId) ? askAgain(judged) : { progress: judged };
}

/** The players no longer wait for this card, so their own wait begins. */
function arrive(progress: Progress, { outgoing }: CardNews, session: Known, now: number): Progress {
  const underWay = progress.underWay.filter((id) => id !== outgoing.id);
  const question = isUnseen(progress) ? progress.question : underWay.length > 0 ? 'sending' : 'up';
  const next = { ...progress, question, underWay } as const;
  return underWay.length < progress.underWay.length ? restartWait(next, session, now, now - session.savedAt) : next;
}

function follow(progress: Progress, news: CardNews, session: Known, now: number): Heard {
  const { id, card, from } = news.outgoing;
  const arrived = (changes: Partial<Progress> = {}): Progress =>
    arrive({ ...progress, ...changes }, news, session, now);
  switch (news.kind) {
    case 'posted': {
      const question = isUnseen(progress) ? 'stalled' : progress.question === 'hiding' ? 'hiding' : 'sending';
      return { progress: { ...progress, question, underWay: [...progress.underWay, id] } };
    }
    case 'stalled':
      return { progress: { ...progress, question: 'stalled' } };
    case 'sent': {
      const messageId = card.delivery?.ephemeral ? progress.messageId : news.messageId;
      const sent = { ...progress, question: 'sending', messageId } as const;
      if (news.isPrivate && !card.delivery?.ephemeral && session.game.audience !== 'solo')
        return giveUp(arrived(sent), UNSEEN);
      // Timed numbers have not arrived until their question has.
      return card.delivery?.flash?.ms === undefined ? judgeDeletions(arrived(sent)) : { progress: sent };
    }
    case 'hiding':
      return { progress: { ...progress, question: 'hiding', messageId: undefined } };
    case 'hidden': {
      const judged = judgeDeletions(arrived({ messageId: news.messageId }));
      return { progress: judged.progress, input: { kind: 'shown', at: news.at } };
    }
    case 'lost':
      return policyOf(session.game).needsEveryCard ? askAgain(arrived()) : { progress: arrived() };
    case 'withdrawn':
      return judgeDeletions(arrived());
    case 'unacknowledged':
      return { progress: { ...arrived(), pending: DISOWNED }, input: DISOWNED };
    case 'failed': {
      // Without its first card, nobody else knows of a game, and it would hold their channel.
      const isUnknown = from?.revision === 1 && visibilityOf(session.placement) === 'public';
      if (!hasChannelRoute(session.placement) && !isUnknown) return { progress: arrived({ question: 'cutOff' }) };
      const isFatal = isUnknown || policyOf(session.game).needsEveryCard || news.channelGone;
      return isFatal ? giveUp(arrived()) : { progress: arrived() };
    }
  }
}

/** Tells the game whether a card with pings has notified anyone. Only a new message does. */
function notePing(heard: Heard, news: CardNews): Heard {
  if (!news.outgoing.card.delivery?.pings?.length || news.kind === 'posted' || news.kind === 'stalled') return heard;
  if (news.kind === 'sent' && !news.isEdit) return { ...heard, input: heard.input ?? PINGED };
  return heard.progress.pending ? heard : { progress: { ...heard.progress, pending: UNPINGED }, input: UNPINGED };
}

export function hear(progress: Progress, news: News, session: Known, now: number): Heard {
  switch (news.kind) {
    case 'moved':
      return {
        progress: progress.losses > 0 || progress.isExcused ? { ...progress, losses: 0, isExcused: false } : progress,
      };
    case 'delayed': {
      const { lostMs = Infinity } = news;
      const isOutage = policyOf(session.game).makesUpForOutages && lostMs >= EXCUSED_AFTER_MS && !progress.pending;
      return {
        progress: isOutage ? { ...progress, pending: resuming('outage') } : restartWait(progress, session, now, lostMs),
      };
    }
    case 'deleted': {
      if (!policyOf(session.game).needsEveryCard) return { progress };
      const deleted = [...progress.deleted, ...news.messageIds].slice(-MAX_DELETIONS_KEPT);
      return judgeDeletions({ ...progress, deleted });
    }
    default:
      return notePing(follow(progress, news, session, now), news);
  }
}

/** When the game next needs attention without a player's move, if ever. */
export function dueAt(progress: Progress, session: Known): number | undefined {
  const { clock } = policyOf(session.game);
  if (clock === 'none') return undefined;
  if (progress.pending) return 0;
  if (clock === 'runs' || session.game.isSettling?.(session.state)) return session.wakeAt;
  if (progress.question === 'cutOff') return session.savedAt + extraMs(progress, session) + GIVE_UP_AFTER_MS;
  return progress.underWay.length > 0 ? undefined : session.wakeAt + extraMs(progress, session);
}
