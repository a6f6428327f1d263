import { restartWait } from './deadline.ts';
import { PATIENCE_MS, type Deliveries } from './deliveries.ts';
import type { Letter } from './parcels.ts';
import type { Report, Screen } from './ports.ts';
import type { Cause } from './runner.ts';
import type { Seat } from './seats.ts';
import type { Session } from './session.ts';

/** A prize is worth a longer wait for a channel to open up again. */
const EVENT_PATIENCE_MS = 24 * 3_600_000;

const MOST_DELETIONS_KEPT = 200;

/** What the fate of a card means for its game. */
export interface Consequences {
  /** A flash gave way to its question at this time. */
  shown(seat: Seat, at: number): void;
  /** The open question has gone from the screen. */
  lose(seat: Seat): void;
  /** The game cannot reach its players, and has to end. */
  giveUp(seat: Seat): void;
  /** A flash is over, one way or another. */
  releaseMoves(seat: Seat): void;
  setTimer(seat: Seat): void;
}

export type Dispatch = (seat: Seat, session: Session, letters: Letter[], cause: Cause) => void;

/** Whether the players are still waiting for the card. Timed numbers have not arrived until their question has. */
const isUnderWay = ({ card }: Letter, { kind }: Report): boolean =>
  kind === 'stalled' || kind === 'hiding' || (kind === 'sent' && card.flash?.ms !== undefined);

/** A card on its way may ask the question anew, or be the one that was deleted, so that is judged once it is there. */
export function noteDeleted(seat: Seat, messageIds: string[], game: Pick<Consequences, 'lose'>): void {
  const deleted = [...(seat.deletedMeanwhile ?? []), ...messageIds].slice(-MOST_DELETIONS_KEPT);
  const isSettled = seat.undelivered === 0;
  seat.deletedMeanwhile = isSettled ? undefined : deleted;
  if (isSettled && seat.messageId !== undefined && deleted.includes(seat.messageId)) game.lose(seat);
}

/** Posts the cards of a saved step, and follows what becomes of each. */
export function createDispatch(screen: Screen, deliveries: Deliveries, game: Consequences): Dispatch {
  function onFailure(seat: Seat, session: Session, channelGone = false): void {
    if (session.isPrivate) seat.trouble = 'cutOff';
    // An event outlives any card but its first, without which nobody knows of it.
    else if (session.game.audience !== 'event' || session.revision === 1 || channelGone) game.giveUp(seat);
  }

  function onReport(seat: Seat, session: Session, { card }: Letter, report: Report): void {
    switch (report.kind) {
      case 'stalled':
        seat.trouble = 'stalled';
        return;
      case 'sent':
        seat.trouble = undefined;
        if (card.buttons ?? card.flash) seat.messageId = report.messageId;
        return;
      case 'hiding':
        seat.isHiding = true;
        seat.messageId = undefined;
        return;
      case 'hidden':
        seat.messageId = report.messageId;
        game.shown(seat, report.at);
        break;
      case 'lost':
        game.lose(seat);
        break;
      case 'failed':
        onFailure(seat, session, report.channelGone);
        break;
      case 'withdrawn':
        break;
    }
    if (card.flash) game.releaseMoves(seat);
  }

  function post(seat: Seat, session: Session, letter: Letter, { heardAt, unhurried }: Cause): void {
    const isEvent = session.game.audience === 'event';
    const isCurrent = (): boolean => seat.session?.id === session.id;
    let holdsClock = !isEvent && isCurrent();
    if (holdsClock) seat.undelivered++;

    const report = (news: Report): void => {
      deliveries.note(letter, news);
      if (!isCurrent()) return;
      onReport(seat, session, letter, news);
      if (!holdsClock || isUnderWay(letter, news)) return;
      holdsClock = false;
      seat.undelivered--;
      if (seat.deletedMeanwhile) noteDeleted(seat, [], game);
      restartWait(seat);
      game.setTimer(seat);
    };
    const patienceMs = isEvent && letter.card.durable ? EVENT_PATIENCE_MS : PATIENCE_MS;
    screen.post({ ...letter, heardAt, unhurried, giveUpAt: Date.now() + patienceMs, report });
  }

  return (seat, session, letters, cause) => {
    for (const letter of letters) {
      if (letter.card.aside && letter.reply) void letter.reply.show(letter.card, 'player');
      else post(seat, session, letter, cause);
    }
  };
}
