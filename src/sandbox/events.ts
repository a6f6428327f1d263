// Decides which gateway sessions get an event, and delivers it in order.
import type { WebSocket } from 'ws';
import { shardOf } from './clock.ts';
import { announce, type GatewayEvent, type Session, type State } from './state.ts';

export const INTENTS = { guilds: 1 << 0, guildMessages: 1 << 9, directMessages: 1 << 12, messageContent: 1 << 15 };
/** How many missed events a resume can always replay. */
const RESUMABLE_EVENTS = 10_000;

/**
 * Runs `act` after half a round trip. Timers of equal length fire in the order of their setting, so nothing is
 * reordered.
 */
export function afterLatency({ options }: State, act: () => void): void {
  if (options.latencyMs > 0) setTimeout(act, options.latencyMs / 2);
  else act();
}

export function transmit(state: State, socket: WebSocket | undefined, frame: string): void {
  if (socket) afterLatency(state, () => socket.send(frame));
}

export function dispatchTo(state: State, session: Session, name: string, data: object): void {
  const frame = JSON.stringify({ op: 0, s: ++session.sequence, t: name, d: data });
  if (session.backlog.push(frame) > 2 * RESUMABLE_EVENTS) session.backlog.splice(0, RESUMABLE_EVENTS);
  transmit(state, session.socket, frame);
}

export function dispatch(state: State, event: GatewayEvent): void {
  if (state.heldEvents) {
    state.heldEvents.push(event);
    return;
  }
  const { name, guildId, intent = 0, data, blanked = data } = event;
  for (const session of state.sessions.values()) {
    if ((session.intents & intent) !== intent || shardOf(guildId, session.shards) !== session.shard) continue;
    dispatchTo(state, session, name, session.intents & INTENTS.messageContent ? data : blanked);
  }
}

/** Whether the bot gets this guild's events. It gets none during an outage, or if it is not a member. */
export function reachesBot(state: State, guildId: string | undefined): boolean {
  const guild = state.guilds.get(guildId ?? '');
  return !guild || !(guild.unavailable || guild.absent.has(state.bot.id));
}

/** Reports a change to a guild, its channels or its roles. */
export function dispatchChange(state: State, name: string, guildId: string | undefined, data: object): void {
  if (reachesBot(state, guildId)) dispatch(state, { name, guildId, intent: INTENTS.guilds, data });
  announce(state);
}
