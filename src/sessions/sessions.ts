import { setImmediate as yieldToTimers } from 'node:timers/promises';
import { note } from '../card.ts';
import type { Input, Move, StopReason } from '../games/game.ts';
import { allSessions, SET_ASIDE } from '../store/sessions.ts';
import { packOptions, type Launch, type Ticket } from './buttons.ts';
import { begin } from './engine.ts';
import { createKeeper, resuming, type Needs } from './keeper.ts';
import { objectionTo, type Objection } from './moves.ts';
import { NOTES } from './notes.ts';
import type { Reply } from './ports.ts';
import { hasRoom, type Seat } from './seats.ts';
import { keyOf, type Session } from './session.ts';

const RESUMED_AT_ONCE = 8;

export interface Start extends Launch {
  /** The id of the command or click, which becomes the game's. */
  id: string;
  guildId: string;
  channelId: string;
  owner: string;
  isPrivate: boolean;
  /** Carries the first card. Without it the card is posted to the channel. */
  reply?: Reply;
}

/** With `busy` and `failed` the reply is still unanswered. */
export type Started = 'started' | 'replayed' | { busy: Session } | { failed: string };

/** All running games. */
export interface Sessions {
  at(channelId: string, privateTo?: string): Session | undefined;
  start(start: Start): Promise<Started>;
  /** The game that a player's answer is for: the one on its ticket, or else one that they may answer. */
  find(channelId: string, player: string, ticket?: Ticket): Session | undefined;
  /** The label of the answer field. If there is nothing to answer, `reply` says why. */
  question(session: Session, player: string, ticket: Ticket, reply: Reply): { label: string } | undefined;
  move(session: Session, move: Move, by?: { reply: Reply; ticket?: Ticket }): void;
  /** Without `announced`, the game's card is the reply. With it, the card is posted and the reply is this note. */
  order(
    session: Session,
    input: { kind: 'hint' } | { kind: 'stop'; why: StopReason },
    reply: Reply,
    announced?: string,
  ): void;
  messageDeleted(channelId: string, messageIds: string[]): void;
  /** Ends the games whose channel or server is gone. */
  abandon(isGone: (session: Session) => boolean): void;
  /** Reads games again that were changed in the store. */
  refresh(keys: string[]): Promise<void>;
  /** Takes over the saved games of these servers. They stand still until `resume`. */
  load(isOurs: (guildId: string) => boolean): Promise<number>;
  /** Call whenever a shard has a new connection, on which nothing that it missed will be replayed. */
  resume(isOnShard: (guildId: string) => boolean): Promise<void>;
  /** Refuses further input, then waits for `drainScreen` and for the last writes. */
  close(drainScreen: () => Promise<void>): Promise<void>;
}

export function createSessions(needs: Needs): Sessions {
  const keeper = createKeeper(needs);
  const { seats, runner, moves } = keeper;
  let isClosing = false;

  const at: Sessions['at'] = (channelId, privateTo) => seats.byKey.get(keyOf(channelId, privateTo))?.session;
  const seated = (isWanted: (session: Session) => boolean): Seat[] =>
    [...seats.byKey.values()].filter(({ session }) => session && isWanted(session));
  const say = (reply: Reply, what: Objection): void => void reply.show(note(what), 'player');

  /** Shows a private game again to a player who has lost sight of it. */
  async function recall(seat: Seat, reply: Reply): Promise<void> {
    seat.owed = resuming('lost');
    if (!(await keeper.settle(seat, { reply }))) say(reply, NOTES.notSaved);
  }

  /** A private card that never arrived leaves only stale buttons, so a click on one brings the game back. */
  const needsRecall = (seat: Seat, player: string, ticket?: Ticket): boolean =>
    seat.session?.isPrivate === true &&
    (seat.trouble === 'cutOff' || seat.owed?.kind === 'resume') &&
    objectionTo(seat.session, player, ticket) === NOTES.stale;

  async function startAt(seat: Seat, start: Start): Promise<Started> {
    const { game, options, seed, reply, ...place } = start;
    const running = seat.session;
    if (running?.id === start.id) return 'replayed';
    if (running?.isPrivate && running.game === game && seat.undelivered === 0 && reply) {
      await recall(seat, reply);
      return 'started';
    }
    if (running && (game.audience !== 'event' || running.game.audience === 'event')) return { busy: running };
    if (running && (await runner.apply(seat, { kind: 'stop', why: 'event' })) !== 'saved')
      return { failed: NOTES.notSaved };

    const now = Date.now();
    const { step, position } = begin(game, options, seed, now);
    const session: Session = {
      ...place,
      ...position,
      game,
      key: seat.key,
      revision: 1,
      options: game.audience === 'event' ? '' : packOptions(options),
      wakeAt: step.wakeAt,
      heldSince: now,
      savedAt: now,
      lastMove: start.id,
      token: start.isPrivate ? reply?.token : undefined,
    };
    const applied = await runner.commit(seat, session, step, { reply });
    if (applied === 'conflict') return startAt(seat, start);
    return applied === 'saved' ? 'started' : { failed: NOTES.notSaved };
  }

  async function applyOrder(
    seat: Seat,
    session: Session,
    input: Input,
    reply: Reply,
    announced?: string,
  ): Promise<void> {
    if (session.game.audience === 'event') await keeper.settle(seat);
    if (seat.session?.id !== session.id) return say(reply, NOTES.over);
    const applied = await runner.apply(seat, input, announced === undefined ? { reply } : {});
    if (applied === 'conflict') await applyOrder(seat, session, input, reply, announced);
    else if (applied === 'unsaved') say(reply, NOTES.notSaved);
    else if (applied !== 'saved') say(reply, applied.refused ?? NOTES.over);
    else if (announced !== undefined) say(reply, announced);
  }

  return {
    at,

    async start(start) {
      if (isClosing) return { failed: NOTES.closing };
      const seat = seats.at(keyOf(start.channelId, start.isPrivate ? start.owner : undefined));
      return (await keeper.run(seat, () => startAt(seat, start))) ?? { failed: NOTES.broken };
    },

    find(channelId, player, ticket) {
      const [shared, own] = [at(channelId), at(channelId, player)];
      if (ticket) return [shared, own].find((session) => session?.id === ticket.sessionId);
      return shared && objectionTo(shared, player) === undefined ? shared : (own ?? shared);
    },

    question(session, player, ticket, reply) {
      const seat = seats.at(session.key);
      const objection = objectionTo(session, player, ticket);
      if (objection === undefined) return session.game.question(session.state);
      if (needsRecall(seat, player, ticket)) void keeper.run(seat, () => recall(seat, reply));
      else say(reply, objection);
      return undefined;
    },

    move(session, move, by) {
      const seat = seats.at(session.key);
      const cause = by ?? { heardAt: Date.now() };
      // Other people's talk never enters the queue.
      if (!by && objectionTo(session, move.player) !== undefined) return;
      if (isClosing || !hasRoom(seat, move.player)) {
        if (move.via !== 'chat' || !isClosing)
          moves.tell(session, move, cause, isClosing ? NOTES.closing : NOTES.flooded);
        return;
      }
      const task = async (): Promise<void> => {
        if (by && needsRecall(seat, move.player, by.ticket)) return recall(seat, by.reply);
        // An event that has not caught up must not let a newer guess win. A typed one is found again in the history.
        if ((await keeper.settle(seat)) || session.game.audience !== 'event') await moves.play(seat, move, cause);
        else if (by) say(by.reply, NOTES.closing);
      };
      void keeper.run(seat, task, move.player);
    },

    order(session, input, reply, announced) {
      const seat = seats.at(session.key);
      if (isClosing) say(reply, NOTES.closing);
      else void keeper.run(seat, () => applyOrder(seat, session, input, reply, announced));
    },

    messageDeleted(channelId, messageIds) {
      const seat = seats.byKey.get(keyOf(channelId));
      if (seat?.messageId === undefined || !messageIds.includes(seat.messageId)) return;
      // An event always has /answer and /event status. A newer card that is on its way asks the question anyway.
      if (seat.session?.game.audience !== 'event' && seat.undelivered === 0) keeper.lose(seat);
    },

    abandon(isGone) {
      for (const seat of seated(isGone)) {
        seat.owed = { kind: 'stop', why: 'unreachable' };
        void keeper.run(seat, () => keeper.settle(seat, { unseen: true }));
      }
    },

    async refresh(keys) {
      const held = keys.flatMap((key) => seats.byKey.get(key) ?? []);
      await Promise.all(held.map((seat) => keeper.run(seat, () => runner.reload(seat))));
    },

    async load(isOurs) {
      await keeper.deliveries.finishLeftovers(isOurs);
      const rows = await needs.store.read(allSessions);
      for (const row of rows.filter(({ key, guild_id }) => isOurs(guild_id) && !key.startsWith(SET_ASIDE))) {
        const seat = seats.at(row.key);
        await runner.seatSaved(seat, row);
        if (seat.session) seat.owed = resuming('restart');
        else seats.byKey.delete(row.key);
      }
      return seats.byKey.size;
    },

    async resume(isOnShard) {
      const onShard = seated(({ guildId }) => isOnShard(guildId));
      const events = onShard.filter(({ session }) => session?.game.audience === 'event');
      for (const seat of events) seat.owed ??= resuming('restart');
      const settle = (seat: Seat): Promise<unknown> => keeper.run(seat, () => keeper.settle(seat, { unhurried: true }));
      // Catching up waits for Discord, which must not hold up the other games.
      for (const seat of events) void settle(seat);
      const waiting = onShard.filter(({ owed, session }) => owed && session?.game.audience !== 'event');
      while (waiting.length > 0 && !isClosing) {
        await Promise.all(waiting.splice(0, RESUMED_AT_ONCE).map(settle));
        await yieldToTimers();
      }
    },

    async close(drainScreen) {
      isClosing = true;
      keeper.stopClocks();
      const busy = (): Seat[] => [...seats.byKey.values()].filter(({ isRunning }) => isRunning);
      const finishTasks = (): Promise<unknown> =>
        Promise.all(busy().map((seat) => keeper.run(seat, () => Promise.resolve())));
      // The numbers are hidden at once, even if the database hangs. The second drain is for what those tasks post.
      await Promise.all([drainScreen(), finishTasks()]);
      await drainScreen();
      await Promise.all([finishTasks(), keeper.deliveries.flush()]);
    },
  };
}
