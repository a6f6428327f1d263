import { note } from '../card.ts';
import type { Input, Move, StopReason } from '../games/game.ts';
import type { Ticket } from './buttons.ts';
import { noteDeleted } from './dispatch.ts';
import { createHandover, type Handover } from './handover.ts';
import { createKeeper, UNREACHABLE, type Needs } from './keeper.ts';
import { objectionTo, type Objection } from './moves.ts';
import { NOTES } from './notes.ts';
import type { Reply } from './ports.ts';
import { needsRecall, recall } from './recall.ts';
import { hasRoom, seated, type Seat } from './seats.ts';
import { keyOf, type Session } from './session.ts';
import { startAt, type Start, type Started } from './start.ts';

/** All running games. */
export interface Sessions extends Handover {
  at(channelId: string, privateTo?: string): Session | undefined;
  start(start: Start): Promise<Started>;
  /** The game that a player's answer is for: the one on its ticket, or else their own, or else the channel's. */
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
}

export function createSessions(needs: Needs): Sessions {
  const keeper = createKeeper(needs);
  const { seats, runner, moves } = keeper;

  const at: Sessions['at'] = (channelId, privateTo) => seats.byKey.get(keyOf(channelId, privateTo))?.session;
  const say = (reply: Reply, what: Objection): void => void reply.show(note(what), 'player');

  async function applyOrder(
    seat: Seat,
    session: Session,
    input: Input,
    reply: Reply,
    announced?: string,
  ): Promise<void> {
    // An event that ended before it had caught up might have had a winner.
    if (session.game.audience === 'event' && !(await keeper.settle(seat))) return say(reply, NOTES.closing);
    if (seat.session?.id !== session.id) return say(reply, NOTES.over);
    const applied = await runner.apply(seat, input, announced === undefined ? { reply } : {});
    if (applied === 'conflict') await applyOrder(seat, session, input, reply, announced);
    else if (applied === 'unsaved') say(reply, NOTES.notSaved);
    else if (applied !== 'saved') say(reply, applied.refused ?? NOTES.over);
    else if (announced !== undefined) say(reply, announced);
  }

  return {
    ...createHandover(keeper, needs.store),
    at,

    async start(start) {
      if (keeper.isClosing()) return { failed: NOTES.closing };
      const seat = seats.at(keyOf(start.channelId, start.isPrivate ? start.owner : undefined));
      return (await keeper.run(seat, () => startAt(keeper, seat, start))) ?? { failed: NOTES.broken };
    },

    find(channelId, player, ticket) {
      const [shared, own] = [at(channelId), at(channelId, player)];
      if (ticket) return [shared, own].find((session) => session?.id === ticket.sessionId);
      // A private game goes before a crowd's, where a stray answer would be public or cost a guess at a prize.
      return shared?.game.audience === 'solo' && shared.owner === player ? shared : (own ?? shared);
    },

    question(session, player, ticket, reply) {
      const seat = seats.at(session.key);
      const objection = objectionTo(session, player, ticket);
      if (objection === undefined) return session.game.question(session.state);
      if (needsRecall(seat, player, ticket)) void keeper.run(seat, () => recall(keeper, seat, reply));
      else say(reply, objection);
      return undefined;
    },

    move(session, move, by) {
      const seat = seats.at(session.key);
      const cause = by ?? { heardAt: Date.now() };
      // Other people's talk never enters the queue.
      if (!by && objectionTo(session, move.player) !== undefined) return;
      if (keeper.isClosing()) return move.via === 'chat' ? undefined : moves.tell(session, move, cause, NOTES.closing);
      if (!hasRoom(seat, move.player)) return moves.tell(session, move, cause, NOTES.flooded);
      const task = async (): Promise<void> => {
        if (by && needsRecall(seat, move.player, by.ticket)) return recall(keeper, seat, by.reply);
        // An event that has not caught up must not let a newer guess win. A typed one is found again in the history.
        if ((await keeper.settle(seat)) || session.game.audience !== 'event') await moves.play(seat, move, cause);
        else if (by) say(by.reply, NOTES.closing);
      };
      void keeper.run(seat, task, move.player);
    },

    order(session, input, reply, announced) {
      const seat = seats.at(session.key);
      if (keeper.isClosing()) say(reply, NOTES.closing);
      else void keeper.run(seat, () => applyOrder(seat, session, input, reply, announced));
    },

    messageDeleted(channelId, messageIds) {
      const seat = seats.byKey.get(keyOf(channelId));
      // An event always has /answer and /event status.
      if (seat?.session && seat.session.game.audience !== 'event') noteDeleted(seat, messageIds, keeper);
    },

    abandon(isGone) {
      for (const seat of seated(seats, isGone)) {
        seat.owed = UNREACHABLE;
        void keeper.run(seat, () => keeper.settle(seat, { unseen: true }));
      }
    },

    async refresh(keys) {
      const held = keys.flatMap((key) => seats.byKey.get(key) ?? []);
      await Promise.all(held.map((seat) => keeper.run(seat, () => runner.reload(seat))));
    },
  };
}
