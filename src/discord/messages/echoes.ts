import type { APIMessage } from 'discord.js';

/** The gateway's word that a request worked. It settles the doubt when the response to that request is lost. */
export interface Echo {
  seen?: { message: APIMessage; at: number };
  /** Replaces the one listener. */
  whenSeen(listener: (() => void) | undefined): void;
  forget(): void;
}

export interface Echoes {
  /**
   * `key` is the nonce of a new message, the id of the interaction that it answers, or the id of an edited one. A card
   * is edited again and again, so an edit is known by its content too.
   */
  expect(key: string, isMeant?: (content: string) => boolean): Echo;
  report(key: string, message: APIMessage): void;
}

type Listener = (message: APIMessage) => void;

export function createEchoes(): Echoes {
  const expected = new Map<string, Set<Listener>>();
  return {
    expect(key, isMeant = () => true) {
      let listener: (() => void) | undefined;
      const hear: Listener = (message) => {
        if (!isMeant(message.content)) return;
        echo.seen ??= { message, at: performance.now() };
        listener?.();
      };
      const echo: Echo = {
        whenSeen: (next) => void (listener = next),
        forget() {
          if (expected.get(key)?.delete(hear) && expected.get(key)?.size === 0) expected.delete(key);
        },
      };
      expected.set(key, (expected.get(key) ?? new Set<Listener>()).add(hear));
      return echo;
    },
    report: (key, message) => expected.get(key)?.forEach((hear) => hear(message)),
  };
}
