import type { Line, Span } from '../card.ts';

/** What the bot says when it is not a game that is speaking. */
export const NOTES = {
  noGame:
    'There is no game in this channel. Start one with /guess, /memory or /mindreader. A daily is answered by its button: see /daily.',
  over: 'That game is over, so this changed nothing.',
  stale: 'That question is no longer open, so this changed nothing. Use the newest message.',
  unseen: 'My last question has not reached you yet, so that answer did not count.',
  notSaved: '💾 I could not save that, so it did not count. Try again in a moment.',
  flooded: '⏳ Too much is coming in at once, so that did not count. Try again in a moment.',
  closing: '🔄 I am restarting, so that did not count. Try again in a moment.',
  broken: 'Something went wrong on my side. Try again in a moment.',
  mayNotWrite: 'You cannot send messages in this channel, so I cannot post here for you.',
  notYours: (owner: string): Span[] => ['This game belongs to ', { player: owner }, '. Only their answers count.'],
};

export const HOW_TO_ANSWER: Line = {
  small: 'I cannot read plain messages here: use the buttons or /answer, or mention me with your answer.',
};
