import { setTimeout as sleep } from 'node:timers/promises';
import { now } from './clock.ts';
import type { Lookout } from './index.ts';
import type { Channel, Message } from './model.ts';
import { channelsOf, commandsIn, type State } from './state.ts';

const POLL_MS = 5;
/** It only ends a wait that has failed, so it allows for a machine that is very busy. */
export const PATIENCE_MS = 45_000;

async function waitFor<T>(look: () => T | false | null | undefined, timeoutMs = PATIENCE_MS): Promise<T> {
  const deadline = now() + timeoutMs;
  for (;;) {
    const found = look();
    if (found) return found;
    if (now() > deadline) throw new Error(`Waited ${timeoutMs} ms in vain for ${look.toString()}`);
    await sleep(POLL_MS);
  }
}

export function createLookout(state: State): Lookout {
  const history = ({ id }: Channel): Message[] => state.histories.get(id) ?? [];

  return {
    history,
    messages: (channel, user) =>
      history(channel).filter(({ deletedAt, viewer }) => deletedAt === undefined && (!viewer || viewer === user)),
    channels: (guild) => channelsOf(state, guild),
    commands: (guild) => commandsIn(state, guild?.id),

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
    now,
    requests: state.requests,
    violations: state.violations,
  };
}
