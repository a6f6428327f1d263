// The matches of this process, by key.
import { createMatch, type Match, type Runtime } from './match/match.ts';
import type { Session } from './session.ts';

export interface Matches {
  get(key: string): Match | undefined;
  /** The match with this key, which is created if there is none. It is dropped again once it is idle. */
  open(key: string): Match;
  drop(key: string): void;
  all(): Match[];
  /** The matches whose game passes the test. */
  where(test: (session: Session) => boolean): Match[];
}

export function createMatches(runtime: Runtime): Matches {
  const matches = new Map<string, Match>();
  return {
    get: (key) => matches.get(key),
    drop: (key) => void matches.delete(key),
    all: () => [...matches.values()],
    where: (test) => [...matches.values()].filter(({ session }) => session && test(session)),

    open(key) {
      const match = matches.get(key) ?? createMatch(runtime, key);
      matches.set(key, match);
      return match;
    },
  };
}
