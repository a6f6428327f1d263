// A typed message and /answer name no game. They count without a question only for the game that their player last
// played in that channel, since a try that goes to the wrong game cannot be given back.
import { LRUCache } from 'lru-cache';
import { note, say, type Button, type Card, type Text } from '../card.ts';
import type { Move } from '../games/game.ts';
import type { Session } from './session.ts';

const MAX_PLAYERS = 20_000;
/** After this long, a player no longer has their last game in mind. */
const REMEMBERED_MS = 15 * 60_000;
/** The longest answer that fits into a button's id, beside the ids of its game and its player. */
const MAX_ANSWER_LENGTH = 35;

/** By channel and player: the key of the game that they last started or moved in there. */
export interface LastPlayed {
  get(channelId: string, player: string): string | undefined;
  /** Without a `key` it forgets the game, as when the player has ended it themselves. */
  set(channelId: string, player: string, key: string | undefined): void;
}

export function createLastPlayed(): LastPlayed {
  const keys = new LRUCache<string, string>({ max: MAX_PLAYERS, ttl: REMEMBERED_MS });
  return {
    get: (channelId, player) => keys.get(`${channelId} ${player}`),
    // The cache deletes an entry that is set to undefined.
    set: (channelId, player, key) => void keys.set(`${channelId} ${player}`, key),
  };
}

/** How a button names a game, for a player who is choosing among several. */
export function choiceLabel({ game, holds }: Session): Text {
  return holds === 'channel'
    ? say('button.channelGame', { game: game.name })
    : say('button.myGame', { game: game.name });
}

/** Asks in the channel which game a typed answer is for: the channel's, or the player's `own` private one. */
export function whichGameCard({ player, text }: Move, shared: Session, own?: Session): Card {
  const answer = text.trim();
  if (answer.length > MAX_ANSWER_LENGTH) return note([{ player }, ' ', say('which.tooLong')]);
  const buttons = [own ?? [], shared]
    .flat()
    .map((session): Button => ({ label: choiceLabel(session), action: ['typed-in', player, session.holds, answer] }));
  return { ...note([{ player }, ' ', say('which.unsure', { answer: { typed: answer } })]), buttons };
}
