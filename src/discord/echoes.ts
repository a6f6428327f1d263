import type { APIMessage } from 'discord.js';

/** The gateway's word that a request worked. It settles the doubt when the response to that request is lost. */
export interface Echo {
  seen?: { message: APIMessage; at: number };
  /** Replaces the one listener. */
  whenSeen(listener: (() => void) | undefined): void;
  forget(): void;
}

export interface Echoes {
  /** `key` is the nonce of a new message, the id of the interaction that it answers, or the id of an edited one. */
  expect(key: string): Echo;
  report(key: string, message: APIMessage): void;
}

export function createEchoes(): Echoes {
  const expected = new Map<string, (message: APIMessage) => void>();
  return {
    expect(key) {
      let listener: (() => void) | undefined;
      const echo: Echo = {
        whenSeen: (next) => void (listener = next),
        forget: () => void expected.delete(key),
      };
      expected.set(key, (message) => {
        echo.seen ??= { message, at: performance.now() };
        listener?.();
      });
      return echo;
    },
    report: (key, message) => expected.get(key)?.(message),
  };
}
