// What the engine asks Discord about a game's channel and its players.
import type { Move, Presence } from '../../games/game.ts';
import type { Session } from '../session.ts';

/** The part of a channel's history to read. The times are Discord's. */
export interface HistoryRange {
  /** Nothing before this time is read. Neither is anything from well before the game's last move. */
  since?: number;
  until: number;
  /** The id of the last message that has been dealt with. */
  after?: string;
  /** The last try failed, so another failure need not be logged. */
  isRetry: boolean;
}

/** Some of the moves that were typed in a channel, oldest first. If `next` is set, more come after that message. */
export interface HistoryPage {
  moves: Move[];
  next?: string;
}

/** Why a page of the history could not be read. */
export interface HistoryFailure {
  failed:
    | 'gone' // the channel has been deleted
    | 'noHistoryAccess' // it will fail until someone changes a permission
    | 'unanswered'
    | 'held'; // it was not even tried, because of a rate limit or a ban
  retryMs?: number;
}

/** Lookups that each cost a request. */
export interface ChannelReader {
  /** Makes one try at reading a page of what was typed in the game's channel. */
  missedMoves(session: Session, range: HistoryRange): Promise<HistoryPage | HistoryFailure>;
  /** A player's roles, which a message from the history comes without. It rejects if Discord does not answer. */
  rolesOf(session: Session, player: string): Promise<string[]>;
  /** Whether a player could take part in the game now. It is undefined if Discord does not answer. */
  presenceOf(session: Session, player: string): Promise<Presence | undefined>;
}

/** The gateway connection over which a game's moves arrive. */
export interface Connection {
  /** False if it is known that no move can arrive. */
  isConnected(session: Session): boolean;
  /** The time up to which every move has arrived. That can lie in the past, since a connection can die unnoticed. */
  receivedUntil(session: Session): number;
  /** Sends a heartbeat, whose acknowledgement moves `receivedUntil` up to now. */
  ping(session: Session): void;
}
