// A game cannot be found until it is saved. So two challenges between the same players in the same instant would both
// find no duel, and both start one. This lock makes the second wait for the first.

/** Names two players in a channel, in either order. An open challenge has only one player. */
export const pairKey = (channelId: string, players: string[]): string => [channelId, ...players.toSorted()].join(' ');

/** Runs `work` once the pair's earlier requests are done. `isRepeat` says that the one before was this player's too. */
export type PairLock = (pair: string, player: string, work: (isRepeat: boolean) => Promise<void>) => Promise<void>;

export function createPairLock(): PairLock {
  const lastRequests = new Map<string, { player: string; done: Promise<void> }>();
  return async (pair, player, work) => {
    const before = lastRequests.get(pair);
    const run = (): Promise<void> => work(before?.player === player);
    const own = { player, done: before ? before.done.then(run, run) : run() };
    lastRequests.set(pair, own);
    await own.done.finally(() => lastRequests.get(pair) === own && lastRequests.delete(pair));
  };
}
