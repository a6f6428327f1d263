// What a test or the playground can observe in the sandbox, and how it waits for a change.
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from './clock.ts';
import { usableCommands } from './installs.ts';
import { shownMessages } from './messages.ts';
import type { Change, Channel, Command, Guild, Interaction, LoggedRequest, Message, User, Violation } from './model.ts';
import type { GatewayAttempt } from './model.ts';
import { displayName } from './names.ts';
import { namesAsSeen, textAsSeen } from './reading.ts';
import { channelsOf, commandsIn, type State } from './state.ts';

/**
 * The interval between two polls. Most waits end at once, and a long one polls less often to leave the CPU to the bot.
 */
const POLL_MS = { first: 5, max: 40 };
/** How long a test waits for anything. Only a failing test waits this long, so it allows for a very busy machine. */
export const WAIT_TIMEOUT_MS = 45_000;

async function waitFor<T>(look: () => T | false | null | undefined, timeoutMs = WAIT_TIMEOUT_MS): Promise<T> {
  const deadline = now() + timeoutMs;
  for (let looks = 0; ; looks++) {
    const found = look();
    if (found) return found;
    if (now() > deadline) throw new Error(`Waited ${timeoutMs} ms in vain for ${look.toString()}`);
    await sleep(Math.min(POLL_MS.first + looks, POLL_MS.max));
  }
}

export interface Lookout {
  /**
   * The messages on screen, oldest first. Only its viewer sees an ephemeral message, and only its members a group DM.
   */
  messages(channel: Channel, viewer?: User): Message[];
  /** Everything ever posted, ephemeral and deleted messages included. */
  history(channel: Channel): readonly Message[];
  /** The guild's channels and threads, those that the bot made included. */
  channels(guild: Guild): Channel[];
  /** The global commands, after the guild's own if one is given. */
  commands(guild?: Guild): Command[];
  /** The commands that the user's client lists in the channel. */
  commandsFor(user: User, channel: Channel): Command[];
  /** The user's nickname in the channel's server, or else their global name, or else their username. */
  displayName(user: User, channel: Channel): string;
  /**
   * The display names, by id, of the mentioned users whom the reader's client knows: those in the message's `pings`,
   * the reader, the bot, the members of a chat, and whoever wrote or ran the command for a message on screen there.
   */
  namesAsSeen(message: Message, reader: User): Record<string, string>;
  /** The content with each user mention as `@Name` or `@unknown-user`. All other markup stays as it was written. */
  textAsSeen(message: Message, reader: User): string;
  /** The message that answered an interaction, once it has stopped loading. Rejects on any other outcome. */
  replyTo(interaction: Interaction, timeoutMs?: number): Promise<Message>;
  /** Polls until `look` returns something truthy, for 45 s unless told otherwise. */
  waitFor<T>(look: () => T | false | null | undefined, timeoutMs?: number): Promise<T>;
  /** Calls `listener` after each change. Returns a function that unsubscribes. */
  onChange(listener: (change: Change) => void): () => void;
  /** The shard of each connected gateway session. */
  connectedShards(): number[];
  /** The clock behind every time in the sandbox: milliseconds since 1970, with fractions. */
  now(): number;
  readonly requests: readonly LoggedRequest[];
  readonly gatewayAttempts: readonly GatewayAttempt[];
  /** The breaches of Discord's rules so far. A correct bot has none, unless a fault forces one. */
  readonly violations: readonly Violation[];
}

export function createLookout(state: State): Lookout {
  return {
    history: ({ id }) => state.histories.get(id) ?? [],
    messages: (channel, user) => shownMessages(state, channel, user),
    channels: (guild) => channelsOf(state, guild),
    commands: (guild) => commandsIn(state, guild?.id),
    commandsFor: (user, channel) => usableCommands(state, user, channel),
    displayName: (user, channel) => displayName(state, user, channel),
    namesAsSeen: (message, reader) => namesAsSeen(state, message, reader),
    textAsSeen: (message, reader) => textAsSeen(state, message, reader),

    async replyTo(interaction, timeoutMs) {
      const { kind, message } = await interaction.answered;
      if (!message) throw new Error(`Expected a message, but the outcome was: ${kind}.`);
      return waitFor(() => !message.loading && message, timeoutMs);
    },

    waitFor,

    onChange(listener) {
      state.listeners.add(listener);
      return () => void state.listeners.delete(listener);
    },

    connectedShards: () => [...state.sessions.values()].filter(({ socket }) => socket).map(({ shard }) => shard),
    now: state.clock.now,
    requests: state.requests,
    gatewayAttempts: state.gatewayAttempts,
    violations: state.violations,
  };
}
