// A typed message and /answer name no game. So each player's last game in a channel is remembered, and they can be
// asked before a try goes to a different one, from which it could not be given back.
import { LRUCache } from 'lru-cache';
import { playersIn, type Move } from '../games/game.ts';
import { ephemeralCard, type Button, type Card } from '../view/card.ts';
import { t, type Text } from '../view/text.ts';
import { occupiesChannel } from './placement.ts';
import type { Session } from './session.ts';

const MAX_PLAYERS = 20_000;
/** After this long, a player no longer has their last game in mind. */
const REMEMBERED_MS = 15 * 60_000;
/** The longest answer that fits into a button's id, beside the ids of its game and its player. */
const MAX_ANSWER_LENGTH = 35;

/** A game as it is remembered. A channel's games follow one another under one key, so the kind tells them apart. */
export interface PlayedGame {
  key: string;
  kind: string;
}

export const playedGameOf = ({ key, game }: Session): PlayedGame => ({ key, kind: game.kind });

export const isSameGame = (played: PlayedGame | undefined, session: Session): boolean =>
  played?.key === session.key && played.kind === session.game.kind;

/** By channel and player: the game that they last started or moved in there. */
export interface LastPlayed {
  get(channelId: string, player: string): PlayedGame | undefined;
  /** Notes that `player` has made a move in this game, or has ended it. */
  note(session: Session, player: string, isOver: boolean): void;
}

export function createLastPlayed(): LastPlayed {
  const games = new LRUCache<string, PlayedGame>({ max: MAX_PLAYERS, ttl: REMEMBERED_MS });
  const get: LastPlayed['get'] = (channelId, player) => games.get(`${channelId} ${player}`);
  return {
    get,
    note(session, player, isOver) {
      const { channelId, game, state } = session;
      if (!isOver) return void games.set(`${channelId} ${player}`, playedGameOf(session));
      // Others may not have noticed the ending, and go on answering. A pair's game takes no such answers.
      for (const done of game.audience === 'pair' ? playersIn(state) : [player])
        if (isSameGame(get(channelId, done), session)) games.delete(`${channelId} ${done}`);
    },
  };
}

/** How a button names a game, for a player who is choosing among several. */
export function choiceLabel({ game, placement }: Session): Text {
  return occupiesChannel(placement)
    ? t('button.channelGame', { game: game.name })
    : t('button.myGame', { game: game.name });
}

/** Asks in the channel which game a typed answer is for: the channel's, or the player's `own` private one. */
export function whichGameCard({ player, text }: Move, shared: Session, own?: Session): Card {
  const answer = text.trim();
  if (answer.length > MAX_ANSWER_LENGTH) return ephemeralCard([{ player }, ' ', t('which.tooLong')]);
  const buttons = [own ?? [], shared].flat().map((session): Button => ({
    label: choiceLabel(session),
    action: ['typed-in', player, session === shared ? 'channel' : 'private', answer],
  }));
  return { ...ephemeralCard([{ player }, ' ', t('which.unsure', { answer: { typed: answer } })]), buttons };
}
