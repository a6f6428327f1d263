import { randomBytes } from 'node:crypto';
import { setImmediate as yieldToTimers, setTimeout as sleep } from 'node:timers/promises';
import { dayOf } from '../features/daily/game/daily.ts';
import { dailyId } from '../features/daily/storage.ts';
import { playersIn, type Move, type Over, type Resume, type StopReason } from '../games/game.ts';
import type { Sql } from '../store/tables.ts';
import type { Line } from '../view/text.ts';
import type { QuestionRef } from './buttons.ts';
import { createRecords } from './delivery-log.ts';
import { createLastPlayed, isSameGame, playedGameOf, type PlayedGame } from './last-played.ts';
import {
  abandon,
  adopt,
  adoptStray,
  ask,
  command,
  createMatch,
  delay,
  finishTasks,
  hearNews,
  move,
  refresh,
  resume,
  start,
  type Asking,
  type Match,
  type Runtime,
  type Started,
} from './match.ts';
import type { Origin, Start } from './origin.ts';
import { address } from './outgoing.ts';
import { keyOf, privateKey } from './placement.ts';
import { policyOf } from './policy.ts';
import type { DeliveryEvent, OnDelivery, Outgoing } from './ports/outbox.ts';
import type { Reply } from './ports/reply.ts';
import type { Outcome } from './rejections.ts';
import { loadSession, loadSessions, savedGames } from './save.ts';
import type { Session } from './session.ts';

const RESUMED_AT_ONCE = 8;
/** The other process may still be saving what it heard just before. */
const PAUSES_BETWEEN_LOOKS_MS = [0, 1000, 1000, 2000, 4000];

const hasFewTries = (session?: Session): boolean => session?.game.limitsTries?.(session.state) === true;

/** All running games. Unless an outcome is `done`, the `reply` that was passed in is still unanswered. */
export interface Engine {
  /** The game that holds the channel, or with `player` their place in it. */
  at(channelId: string, player?: string): Session | undefined;
  /** The game that a button was made for, if this process holds it. */
  find(channelId: string, player: string, ref: Pick<QuestionRef, 'sessionId'>): Session | undefined;
  /** The games for two in a channel that this player is in. */
  pairsWith(channelId: string, player: string): Session[];
  /** The last game in this channel that this player started or made a move in, if that was lately. */
  lastPlayedIn(channelId: string, player: string): Promise<PlayedGame | undefined>;
  /** Whether an answer that names no game, and would go to `target`, may be meant for the `last` one played instead. */
  mayMeanAnother(channelId: string, player: string, target: Session, last: PlayedGame | undefined): boolean;
  start(start: Start): Promise<Started>;
  move(key: string, move: Move, origin: Origin): Promise<Outcome>;
  ask(key: string, player: string, ref: QuestionRef, reply: Reply): Promise<Asking | Outcome>;
  /** Without a `reply` the game's card is posted to the channel. */
  command(
    session: Session,
    input: { kind: 'hint' } | { kind: 'stop'; why: StopReason } | Resume,
    origin?: Origin,
  ): Promise<Outcome>;
  onDelivery: OnDelivery;
  messageDeleted(channelId: string, messageIds: string[]): void;
  /** Ends the games whose channel or server is gone. */
  abandon(isGone: (session: Session) => boolean): void;
  /** Reads games again that were changed in the store. */
  refresh(keys: string[]): Promise<void>;
  /** The same, and takes up those that another process holds, for an interaction that may have come to the wrong one. */
  lookUp(keys: string[]): Promise<void>;
  /** Shows the last card of a game that was taken out of the store, whichever process held it. */
  sayEnded(session: Session, line: Line): void;
  /**
   * Posts a card that belongs to no game, once, whatever restarts come between. `claim` runs in the transaction that
   * records the card, and gives none if it is not this caller's to post.
   */
  announce(guildId: string, id: string, claim: (db: Sql) => Promise<Outgoing | undefined>): Promise<void>;
  /** Takes over the saved games of these servers, and the cards left unfinished. The games stand still until `resume`. */
  load(isOurs: (guildId: string) => boolean): Promise<number>;
  /** These two take over what another process has saved since `load`, as the old one does in a deploy. They never reject. */
  finishLeftovers(isOurs: (guildId: string) => boolean): Promise<void>;
  loadStrays(isOurs: (guildId: string) => boolean): Promise<void>;
  /**
   * Call when these games' players have not been heard for `lostMs`, or the clock has been put right. Leave it out if
   * what they sent is lost.
   */
  delay(isMeant: (session: Session) => boolean, lostMs?: number): void;
  /** Call whenever these servers can be heard again, and nothing that was missed will be replayed. */
  resume(isBack: (guildId: string) => boolean): Promise<void>;
  /** Refuses further input, then waits for `drainScreen` and for the last writes. */
  close(drainScreen: () => Promise<void>): Promise<void>;
}

export function createEngine(
  needs: Pick<Runtime, 'store' | 'names' | 'screen' | 'monitor' | 'hasMessageContent' | 'installLink' | 'now'>,
): Engine {
  const { store, screen, monitor } = needs;
  const matches = new Map<string, Match>();
  const writer = randomBytes(6).toString('base64url');
  const records = createRecords(store, monitor, writer, needs.now);
  const lastPlayed = createLastPlayed();
  let isClosing = false;
  const runtime: Runtime = {
    ...needs,
    writer,
    onDelivery,
    lastPlayed,
    mayMeanAnother: async (channelId, player, target) =>
      mayMeanAnother(channelId, player, target, await lastPlayedIn(channelId, player)),
    privateGameOf: (channelId, player) => at(channelId, player),
    isClosing: () => isClosing,
    forget: (key) => void matches.delete(key),
  };

  function onDelivery(outgoing: Outgoing, delivery: DeliveryEvent): void {
    records.update(outgoing, delivery);
    outgoing.watch?.(delivery);
    const match = outgoing.from && matches.get(outgoing.from.key);
    if (match?.session?.id === outgoing.sessionId) hearNews(match, { ...delivery, outgoing });
  }

  function matchAt(key: string): Match {
    const match = matches.get(key) ?? createMatch(runtime, key);
    matches.set(key, match);
    return match;
  }

  const matchesWith = (isWanted: (session: Session) => boolean): Match[] =>
    [...matches.values()].filter(({ session }) => session && isWanted(session));

  const at: Engine['at'] = (channelId, player) =>
    matches.get(player === undefined ? channelId : privateKey(channelId, player))?.session;

  /** What is remembered does not outlast a restart, so a game that only this player sees there stands in. */
  async function lastPlayedIn(channelId: string, player: string): Promise<PlayedGame | undefined> {
    const own = at(channelId, player);
    const known = lastPlayed.get(channelId, player) ?? (own && playedGameOf(own));
    // The daily takes a read, which is worth it only beside a game that allows few tries.
    if (known || !hasFewTries(at(channelId))) return known;
    const daily = await loadSession(store, monitor, dailyId(dayOf(needs.now()), player));
    return daily?.channelId === channelId ? playedGameOf(daily) : undefined;
  }

  function mayMeanAnother(channelId: string, player: string, target: Session, last: PlayedGame | undefined): boolean {
    if (!last) return target.channelId !== channelId;
    if (isSameGame(last, target)) return false;
    // A game that has ended without the player's doing counts too, since they may not have noticed.
    const held = matches.get(last.key)?.session;
    const other = held && isSameGame(last, held) ? held : undefined;
    if (other?.game.question(other.state, player).rejected !== undefined) return false;
    // Where a crowd may guess as often as it likes, the question is only worth it if it can offer the other game.
    return target.game.audience !== 'crowd' || hasFewTries(target) || other?.placement === 'private';
  }

  async function finishLeftovers(isOurs: (guildId: string) => boolean): Promise<void> {
    for (const outgoing of await records.leftovers(isOurs)) screen.post(outgoing);
  }

  async function adoptStrays(isOurs: (guildId: string) => boolean): Promise<void> {
    for (const { key, id, revision } of await savedGames(store, isOurs)) {
      if (isClosing) return;
      const held = matches.get(key)?.session;
      if (held?.id !== id) void adoptStray(matchAt(key), id);
      // The other process has moved in it, and it may be days until a write here shows that. A game whose clock waits
      // is left alone, or the process that is about to stop would take over its next round.
      else if (held.revision < revision && policyOf(held.game).clock === 'runs') void refresh(matchAt(key));
    }
  }

  const finishAllTasks = (): Promise<unknown> => Promise.all([...matches.values()].map(finishTasks));

  return {
    at,
    mayMeanAnother,
    lastPlayedIn,

    find: (channelId, player, { sessionId }) =>
      [at(channelId), at(channelId, player), matches.get(sessionId)?.session].find((one) => one?.id === sessionId),

    pairsWith: (channelId, player) =>
      matchesWith(
        (one) => one.channelId === channelId && one.game.audience === 'pair' && playersIn(one.state).includes(player),
      ).flatMap(({ session }) => session ?? []),

    start: (request) => start(matchAt(keyOf(request)), request),
    move: (key, heard, origin) => move(matchAt(key), heard, origin),
    ask: (key, player, ref, reply) => ask(matchAt(key), player, ref, reply),
    command: ({ key, id }, input, origin) => command(matchAt(key), id, input, origin),

    onDelivery,

    messageDeleted(channelId, messageIds) {
      const match = matches.get(channelId);
      if (match) hearNews(match, { kind: 'deleted', messageIds });
    },

    abandon: (isGone) => matchesWith(isGone).forEach(abandon),

    async refresh(keys) {
      await Promise.all(keys.flatMap((key) => matches.get(key) ?? []).map(refresh));
    },

    async lookUp(keys) {
      await Promise.all(keys.map((key) => refresh(matchAt(key))));
    },

    sayEnded(session, line) {
      screen.adopt(session);
      const last = { ...session, owner: '', revision: session.revision + 1 };
      const ending: Over = { over: true, cards: [{ lines: [line] }] };
      for (const outgoing of address(last, ending, {}, runtime, { kind: 'stop', why: 'player' }).outgoing)
        screen.post(outgoing);
    },

    async announce(guildId, id, claim) {
      const outgoing = await records.add(guildId, id, claim);
      if (outgoing) screen.post(outgoing);
    },

    async load(isOurs) {
      await finishLeftovers(isOurs);
      const saved = await loadSessions(store, monitor, isOurs);
      for (const session of saved) adopt(matchAt(session.key), session);
      return saved.length;
    },

    finishLeftovers: (isOurs) =>
      finishLeftovers(isOurs).catch((error: unknown) => monitor.caught('Could not look for unsent cards', error)),

    async loadStrays(isOurs) {
      for (const ms of PAUSES_BETWEEN_LOOKS_MS) {
        await sleep(ms);
        if (isClosing) return;
        await adoptStrays(isOurs).catch((error: unknown) => monitor.caught('Could not look for saved games', error));
      }
    },

    delay(isMeant, lostMs) {
      for (const match of matchesWith(isMeant)) delay(match, lostMs);
    },

    async resume(isBack) {
      const backAnd = (catchesUp: boolean): Match[] =>
        matchesWith(({ guildId, game }) => isBack(guildId) && policyOf(game).catchesUp === catchesUp);
      // Catching up waits for Discord, which must not hold up the other games.
      for (const match of backAnd(true)) void resume(match);
      const waiting = backAnd(false).filter(({ progress }) => progress.pending);
      while (waiting.length > 0 && !isClosing) {
        await Promise.all(waiting.splice(0, RESUMED_AT_ONCE).map(resume));
        await yieldToTimers();
      }
    },

    async close(drainScreen) {
      isClosing = true;
      // The numbers are hidden at once, even if the database hangs. The second drain is for what those tasks post.
      await Promise.all([drainScreen(), finishAllTasks()]);
      await drainScreen();
      await Promise.all([finishAllTasks(), records.close()]);
    },
  };
}
