// The engine runs any game, and names none. It orders a game's inputs, saves each step before it is shown, and keeps
// the deadlines. This file is its interface to the features, and `match/step.ts` is the path that each input takes.
import { randomBytes } from 'node:crypto';
import { playersIn, type Input, type Move } from '../games/game.ts';
import type { Sql } from '../store/tables.ts';
import type { Line } from '../view/text.ts';
import type { QuestionRef } from './buttons.ts';
import { address } from './cards/address.ts';
import { startCounting } from './finished-games.ts';
import { createLastPlayed, type LastPlayed } from './last-played.ts';
import { onDue } from './match/deadline.ts';
import type { EngineNeeds, Runtime } from './match/match.ts';
import { onCardEvent } from './match/pending.ts';
import { requestInput, requestMove, requestQuestion, requestRepair, type ModalQuestion } from './match/requests.ts';
import { requestStart, type Started } from './match/start.ts';
import { createMatches } from './matches.ts';
import type { Origin, Start } from './origin.ts';
import { createDeliveryLog } from './persistence/delivery-log.ts';
import { createPersistence } from './persistence/persistence.ts';
import { isOnOwnCard, keyOf, privateKey } from './placement.ts';
import type { OnDelivery, Outgoing } from './ports/outbox.ts';
import type { Reply } from './ports/reply.ts';
import { createLifecycle, type Lifecycle } from './lifecycle.ts';
import type { Outcome } from './rejections.ts';
import type { GamePlugin, Session } from './session.ts';

/** Unless an outcome is `done`, the `reply` that was passed in is still unanswered, and the caller has to say why. */
export interface Engine extends Lifecycle {
  /** The public game that occupies a channel. */
  channelGame(channelId: string): Session | undefined;
  privateGame(channelId: string, player: string): Session | undefined;
  /** The games on cards of their own in a channel, in which this player is among the `players`. */
  ownCardGames(channelId: string, player: string): Session[];
  /** The game that a button was made for, if this process is running it. */
  gameById(channelId: string, player: string, sessionId: string): Session | undefined;
  /** The keys of the games that are loaded on demand, and that this player could be playing now. */
  onDemandKeysOf(player: string): string[];
  /** Those of them that the player has started and not finished. */
  loadOnDemandGames(player: string): Promise<Session[]>;
  lastPlayed: Pick<LastPlayed, 'find' | 'mayMeanAnother'>;

  start(start: Start): Promise<Started>;
  move(key: string, move: Move, origin: Origin): Promise<Outcome>;
  /** The question behind an Answer button. If the player has lost sight of the card, `reply` shows that instead. */
  question(key: string, player: string, ref: QuestionRef, reply: Reply): Promise<ModalQuestion | Outcome>;
  /** Has `reply` show the game's card if the player has lost sight of it. Resolves to undefined if they have not. */
  repair(key: string, player: string, ref: QuestionRef, reply: Reply): Promise<Outcome | undefined>;
  /** Gives a game an input that is no move. Without a `reply`, its card is posted to the channel. */
  send(session: Session, input: Input, origin?: Origin): Promise<Outcome>;
  /** What the feature of the game with this key has to say about an outcome, in place of the engine's own words. */
  explain(key: string, outcome: Outcome): Promise<Line[] | undefined>;

  /** Shows a last card for a game that has been deleted from the database, whichever process was running it. */
  showEnded(session: Session, line: Line): void;
  /**
   * Posts a card that belongs to no game exactly once, whatever restarts come between. `claim` runs in the transaction
   * that records the card, and returns undefined if another process has claimed it. Resolves to whether this
   * process is now sending the card.
   */
  announce(guildId: string, id: string, claim: (db: Sql) => Promise<Outgoing | undefined>): Promise<boolean>;

  onDelivery: OnDelivery;
  onMessagesDeleted(channelId: string, messageIds: string[]): void;
}

export function createEngine(games: GamePlugin[], needs: EngineNeeds): Engine {
  const { store, outbox, clock } = needs;
  const writer = randomBytes(6).toString('base64url');
  const persistence = createPersistence({ ...needs, games, writer });
  const deliveryLog = createDeliveryLog({ ...needs, writer });
  const lastPlayed = createLastPlayed({ sessionAt, loadOnDemandGames, clock });
  const runtime: Runtime = {
    ...needs,
    persistence,
    lastPlayed,
    isClosing: false,
    onDelivery,
    onDue,
    onIdle: ({ key }) => matches.drop(key),
  };
  const matches = createMatches(runtime);
  startCounting(needs.monitor, games);

  function sessionAt(key: string): Session | undefined {
    return matches.get(key)?.session;
  }

  async function loadOnDemandGames(player: string): Promise<Session[]> {
    const loaded = await Promise.all(persistence.onDemandKeysOf(player).map((key) => persistence.load(key)));
    return loaded.filter((session) => session !== undefined);
  }

  function onDelivery(...[outgoing, event]: Parameters<OnDelivery>): void {
    deliveryLog.update(outgoing, event);
    outgoing.watch?.(event);
    const match = outgoing.from && matches.get(outgoing.from.key);
    if (match?.session?.id === outgoing.sessionId) onCardEvent(match, { outgoing, ...event });
  }

  return {
    ...createLifecycle(runtime, matches, deliveryLog),
    lastPlayed,
    loadOnDemandGames,
    onDelivery,

    channelGame: sessionAt,
    privateGame: (channelId, player) => sessionAt(privateKey(channelId, player)),
    onDemandKeysOf: (player) => persistence.onDemandKeysOf(player),

    ownCardGames: (channelId, player) =>
      matches
        .where(
          (one) => one.channelId === channelId && isOnOwnCard(one.placement) && playersIn(one.state).includes(player),
        )
        .flatMap(({ session }) => session ?? []),

    gameById: (channelId, player, sessionId) =>
      [channelId, privateKey(channelId, player), sessionId].map(sessionAt).find((one) => one?.id === sessionId),

    start: (start) => requestStart(matches.open(keyOf(start)), start),
    move: (key, move, origin) => requestMove(matches.open(key), move, origin),
    question: (key, player, ref, reply) => requestQuestion(matches.open(key), player, ref, reply),
    repair: (key, player, ref, reply) => requestRepair(matches.open(key), player, ref, reply),
    send: ({ key, id }, input, origin) => requestInput(matches.open(key), id, input, origin),

    async explain(key, outcome) {
      if (outcome !== 'over' && outcome !== 'stale') return undefined;
      return persistence.onDemandGameAt(key)?.storage?.explain(store, key, outcome, clock.now());
    },

    showEnded(before, line) {
      outbox.adopt(before);
      const { outgoing } = address(
        {
          session: { ...before, owner: '', revision: before.revision + 1 },
          step: { over: true, cards: [{ lines: [line] }] },
          input: { kind: 'stop', why: 'player' },
          origin: {},
        },
        needs,
      );
      for (const card of outgoing) outbox.post(card);
    },

    async announce(guildId, id, claim) {
      const outgoing = await deliveryLog.add(guildId, id, claim);
      if (outgoing) outbox.post(outgoing);
      return outgoing !== undefined;
    },

    onMessagesDeleted(channelId, messageIds) {
      const match = matches.get(channelId);
      if (match) onCardEvent(match, { kind: 'deleted', messageIds });
    },
  };
}
