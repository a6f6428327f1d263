// The gateway reports the bot's own messages and edits back to it. Such an echo proves that a request has worked,
// even if the response to that request is lost.
import type { APIMessage } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';

/** An echo that is being waited for. */
export interface Echo {
  /** The first message that matched, and when it came by the monotonic clock. */
  seen?: { message: APIMessage; at: number };
  /** Sets the function that is called when the echo comes, in place of any earlier one. */
  whenSeen(listener: (() => void) | undefined): void;
  /** Stops waiting. */
  forget(): void;
}

export interface Echoes {
  /**
   * `key` is the nonce of a new message, the id of the interaction that it answers, or the id of an edited message.
   * A message is edited again and again, so `matches` tells one edit from another.
   */
  expect(key: string | undefined, matches?: (message: APIMessage) => boolean): Echo;
  report(key: string, message: APIMessage): void;
}

type Receiver = (message: APIMessage) => void;

export function createEchoes(clock: Clock): Echoes {
  const expected = new Map<string | undefined, Set<Receiver>>();
  return {
    expect(key, matches = () => true) {
      let listener: (() => void) | undefined;
      const receive: Receiver = (message) => {
        if (!matches(message)) return;
        echo.seen ??= { message, at: clock.monotonic() };
        listener?.();
      };
      const echo: Echo = {
        whenSeen: (next) => void (listener = next),
        forget() {
          if (expected.get(key)?.delete(receive) && expected.get(key)?.size === 0) expected.delete(key);
        },
      };
      expected.set(key, (expected.get(key) ?? new Set<Receiver>()).add(receive));
      return echo;
    },
    report: (key, message) => expected.get(key)?.forEach((receive) => receive(message)),
  };
}
