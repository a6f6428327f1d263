import type { Span } from '../card.ts';
import type { Refusal } from '../games/game.ts';
import type { QuestionRef } from './buttons.ts';
import { isDaily, isPast } from './daily.ts';
import type { Session } from './session.ts';

const WORDS = {
  noGame: 'There is no game in this channel. Start one with /guess, /memory or /mindreader, or see /help.',
  byButtons:
    'A duel is played by the buttons on its card, where Resign ends it. /duel with the same opponent brings the card back.',
  over: 'That game is over, so this changed nothing.',
  stale: 'That question is no longer open, so this changed nothing. Use the newest card.',
  unseen: 'My last question has not reached you yet, so that answer did not count.',
  notSaved: '💾 I could not save that, so it did not count. Try again in a moment.',
  flooded: '⏳ Too much is coming in at once, so that did not count. Try again in a moment.',
  inDoubt: '💾 I lost touch with my records while saving that. I will show what came of it as soon as they are back.',
  closing: '🔄 I am restarting, so that did not count. Try again in a moment.',
  catchingUp: '🔄 I am still reading what was sent while I was away, so that did not count. Try again in a moment.',
  barred:
    '⏸️ This event is paused, since I may not read the guesses that were sent while I was away. A moderator can give me Read Message History here (in a voice channel also Connect).',
  gameThrew: 'Something went wrong on my side, so that did not count. The game goes on.',
  broken: 'Something went wrong on my side. Try again in a moment.',
  mayNotWrite: 'You cannot send messages in this channel, so I cannot post here for you.',
};

export const DAILY_WORDS = {
  over: "That daily is over. Use /daily for today's.",
  stale: 'That question is no longer open, so this changed nothing. Use the newest card, or /daily.',
};

/** Why an input changed nothing. It is a value until `wordsFor` is asked, and `refused` holds the game's own words. */
export type Objection = keyof typeof WORDS | { belongsTo: string } | (Refusal & { refused: Span | Span[] });

/** An input is `replayed` if it has been dealt with before. */
export type Outcome = 'done' | 'replayed' | Objection;

export const isObjection = (outcome: Outcome): outcome is Objection => outcome !== 'done' && outcome !== 'replayed';

/** `at` is the key of the game in question, and the time. */
export function wordsFor(objection: Objection, at?: { key: string; now: number }): Span | Span[] {
  // Today's daily is not called over once it is won, since /daily still shows it.
  if (at && isDaily(at.key) && (objection === 'over' || objection === 'stale'))
    return DAILY_WORDS[isPast(at.key, at.now) ? 'over' : 'stale'];
  if (typeof objection === 'string') return WORDS[objection];
  if ('refused' in objection) return objection.refused;
  return ['This game belongs to ', { player: objection.belongsTo }, '. Only their answers count.'];
}

/** Why this player may not answer this question, if they may not. */
export function objectionTo(session: Session, player: string, ref?: QuestionRef): Objection | undefined {
  if (ref && ref.sessionId !== session.id) return 'over';
  if (session.game.audience === 'solo' && player !== session.owner) return { belongsTo: session.owner };
  return ref && ref.question !== session.game.question(session.state).id ? 'stale' : undefined;
}
