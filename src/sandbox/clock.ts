// The sandbox's time, and the snowflake ids that are made from it.
const DISCORD_EPOCH = 1_420_070_400_000;
const TIME_SHIFT = 22n;
/** Every shard count up to 8 divides this number, so a guild's shard stays predictable when the count changes. */
const COMMON_SHARD_COUNTS = 840;

/** The machine's time in milliseconds since 1970, with fractions. Rate limits and waits go by it. */
export const now = (): number => performance.timeOrigin + performance.now();

/** Discord's time, which is the machine's unless the option `aheadMs` says otherwise. */
export interface SandboxClock {
  /** Milliseconds since 1970, with fractions, for measuring. */
  now: () => number;
  /** Whole milliseconds since 1970, for the ids and dates that the bot sees. */
  date: () => number;
}

export const createClock = (aheadMs: () => number): SandboxClock => ({
  now: () => now() + aheadMs(),
  date: () => Date.now() + aheadMs(),
});

/** Returns a function that makes snowflakes from the current time. Each is larger than the one before. */
export function createIds(clock: SandboxClock): () => string {
  let lastId = 0n;
  return () => {
    const timed = BigInt(clock.date() - DISCORD_EPOCH) << TIME_SHIFT;
    lastId = timed > lastId ? timed : lastId + 1n;
    return String(lastId);
  };
}

/** Makes a guild id from the recent past that falls on `shard`. `serial` keeps the id unique. */
export function guildIdOn(shard: number, shards: number, serial: number): string {
  const cycle = COMMON_SHARD_COUNTS * shards;
  const cycleStart = (Math.floor((Date.now() - DISCORD_EPOCH) / cycle) - 1) * cycle;
  return String((BigInt(cycleStart + (shard % cycle)) << TIME_SHIFT) + (1n << 21n) + BigInt(serial));
}

export const shardOf = (guildId: string | undefined, shards: number): number =>
  guildId === undefined ? 0 : Number((BigInt(guildId) >> TIME_SHIFT) % BigInt(shards));

export const timestampOf = (id: string): string =>
  new Date(Number(BigInt(id) >> TIME_SHIFT) + DISCORD_EPOCH).toISOString();
