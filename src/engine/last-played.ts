// A typed message and /answer name no game. So each player's last game in a channel is remembered, and they are asked
// before a try goes to a different game, from which it could not be given back.
import { LRUCache } from 'lru-cache';
import { playersIn, type Move } from '../games/game.ts';
import type { Clock } from '../platform/clock.ts';
import { ephemeralCard, type Button, type Card } from '../view/card.ts';
import { t, type Text } from '../view/text.ts';
import { occupiesChannel, privateKey } from './placement.ts';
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

export interface LastPlayed {
  /** Notes that `player` has started this game, made a move in it, or ended it. */
  note(session: Session, player: string, isOver: boolean): void;
  /** The game that this player last played in this channel, if that was lately. */
  find(channelId: string, player: string): Promise<PlayedGame | undefined>;
  /** Whether an answer that would go to `target` may be meant for the `last` game that its player played instead. */
  mayMeanAnother(channelId: string, player: string, target: Session, last: PlayedGame | undefined): boolean;
  /** The card that asks which game a typed move is for. It is undefined if the move is plainly for `target`. */
  questionAbout(move: Move, target: Session): Promise<Card | undefined>;
}

interface Needs {
  sessionAt: (key: string) => Session | undefined;
  loadOnDemandGames: (player: string) => Promise<Session[]>;
  clock: Clock;
}

const playedGameOf = ({ key, game }: Session): PlayedGame => ({ key, kind: game.kind });

const isSameGame = (played: PlayedGame | undefined, session: Session): boolean =>
  played?.key === session.key && played.kind === session.game.kind;

const limitsTries = (session?: Session): boolean => session?.game.hooks?.limitsTries?.(session.state) === true;

/** How a button names a game, for a player who is choosing among several. */
export const choiceLabel = ({ game, placement }: Session): Text =>
  occupiesChannel(placement) ? t('button.channelGame', { game: game.name }) : t('button.myGame', { game: game.name });

function whichGameCard({ player, text }: Move, channelGame: Session, privateGame?: Session): Card {
  const answer = text.trim();
  if (answer.length > MAX_ANSWER_LENGTH) return ephemeralCard([{ player }, ' ', t('which.tooLong')]);
  const choice = (session: Session, which: 'private' | 'channel'): Button => ({
    label: choiceLabel(session),
    action: ['typed-in', player, which, answer],
  });
  return {
    ...ephemeralCard([{ player }, ' ', t('which.unsure', { answer: { typed: answer } })]),
    buttons: [...(privateGame ? [choice(privateGame, 'private')] : []), choice(channelGame, 'channel')],
  };
}

export function createLastPlayed({ sessionAt, loadOnDemandGames, clock }: Needs): LastPlayed {
  const perf = { now: () => clock.monotonic() };
  const games = new LRUCache<string, PlayedGame>({ max: MAX_PLAYERS, ttl: REMEMBERED_MS, ttlResolution: 0, perf });

  // The cache does not outlast a restart, so a game that only this player can see in the channel stands in for it.
  const find: LastPlayed['find'] = async (channelId, player) => {
    const key = privateKey(channelId, player);
    const privateGame = sessionAt(key);
    const known = games.get(key) ?? (privateGame && playedGameOf(privateGame));
    // A game that is loaded on demand costs a read, which is only worth it beside a game that allows few tries.
    if (known || !limitsTries(sessionAt(channelId))) return known;
    const loaded = (await loadOnDemandGames(player)).find((session) => session.channelId === channelId);
    return loaded && playedGameOf(loaded);
  };

  const mayMeanAnother: LastPlayed['mayMeanAnother'] = (channelId, player, target, last) => {
    if (!last) return target.channelId !== channelId;
    if (isSameGame(last, target)) return false;
    // A game that has ended without the player's doing counts too, since they may not have noticed.
    const running = sessionAt(last.key);
    const other = running && isSameGame(last, running) ? running : undefined;
    if (other?.game.question(other.state, player).rejected !== undefined) return false;
    // Where a crowd may guess as often as it likes, the question is only worth it if it can offer the other game.
    return target.game.audience !== 'crowd' || limitsTries(target) || other?.placement === 'private';
  };

  return {
    find,
    mayMeanAnother,

    note(session, player, isOver) {
      const { channelId, game, state } = session;
      if (!isOver) return void games.set(privateKey(channelId, player), playedGameOf(session));
      // Others in a crowd may not have noticed the ending, and go on answering. A pair's game takes no such answers.
      for (const finished of game.audience === 'pair' ? playersIn(state) : [player]) {
        const key = privateKey(channelId, finished);
        if (isSameGame(games.get(key), session)) games.delete(key);
      }
    },

    async questionAbout(move, target) {
      const { channelId } = target;
      if (!mayMeanAnother(channelId, move.player, target, await find(channelId, move.player))) return undefined;
      return whichGameCard(move, target, sessionAt(privateKey(channelId, move.player)));
    },
  };
}
