// Many servers that run themselves, on a Monday before their recap. Each has a time zone, a recap's channel and a weekly
// event, and three players have solved Sunday's daily there. The bot's own queries write all that into the database.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createNames } from '../../src/engine/names.ts';
import { creditWin } from '../../src/features/daily/credit.ts';
import { eventOptions } from '../../src/features/event/game/state.ts';
import { nextStart, saveSchedule } from '../../src/features/event/schedule/schedules.ts';
import { dayOf, sundayOf, timeOn, weekOf } from '../../src/platform/calendar.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { createMonitor } from '../../src/platform/monitor.ts';
import { changeSettings } from '../../src/store/queries/settings.ts';
import { presentServers } from '../../src/store/queries/retention.ts';
import { openStore } from '../../src/store/store.ts';
import { tempFolder } from './cleanup.ts';
import { spreadOver, times } from './load.ts';
import { withDatabase } from './records.ts';
import type { Stage } from './stage.ts';
import { openCountingStage } from './statements.ts';

const ZONE = 'America/New_York';
const PLAYERS = ['Ada', 'Benedikt', 'Cleo'];
const FRIDAY_EVENING = { weekday: 4, minute: 20 * 60, last_day: 0 };
/** What Discord recommends for 10,000 servers. One process runs them all. */
const SHARDS = 10;
const JOINS_A_SECOND = 500;
/** The stage's clock starts so long before the recaps are due. */
const LEAD_MS = 3_600_000;

export interface Communities extends Stage {
  recapChannels: Set<string>;
  /** Moves Discord's clock on to a second before the recaps are due, and returns when they are. */
  skipToRecaps(): number;
}

/** The id of one of a server's things, such as its channel. Consecutive servers are on consecutive shards. */
const idOf = (server: number, thing: number): string => String((BigInt(2e11 + server) << 22n) + BigInt(thing));
const idsOf = (server: number): Record<'guild_id' | 'channel_id' | 'host_id' | 'id', string> => ({
  guild_id: idOf(server, 0),
  channel_id: idOf(server, 1),
  host_id: idOf(server, 2),
  id: idOf(server, 3),
});

async function seed(databaseUrl: string, servers: number, sunday: number): Promise<void> {
  const store = await openStore(databaseUrl);
  const names = createNames(store, createMonitor('error', false), systemClock);
  const played_at = timeOn(sunday, 12 * 60, ZONE);
  const data = JSON.stringify({ options: eventOptions.parse({}), language: 'en', mayBePrivateThread: false });
  const event = { ...FRIDAY_EVENING, ...nextStart(FRIDAY_EVENING, ZONE, played_at), is_once: 0, data };
  await store.write(async (db) => {
    for (let server = 0; server < servers; server++) {
      const ids = idsOf(server);
      const { guild_id } = ids;
      await changeSettings(db, guild_id, { zone: ZONE, recap_channel: ids.channel_id });
      await saveSchedule(db, { ...ids, ...event });
      for (const [place, name] of PLAYERS.entries()) {
        const player_id = idOf(server, 10 + place);
        names.see(guild_id, player_id, `${name} ${server}`, false);
        const win = { tries: 8 + place, cost: place / 2, doubtLeft: [] };
        await creditWin(db, { store, names, clock: systemClock }, { day: sunday, guild_id, player_id, played_at }, win);
      }
    }
  });
  await store.close();
}

/** Starts a bot that is in so many `servers`, and in those that hold `channels` seats for games. */
export async function openCommunities(servers: number, channels: number): Promise<Communities> {
  const sunday = sundayOf(weekOf(dayOf(Date.now())) + 1);
  const dueAt = timeOn(sunday + 1, 9 * 60, ZONE);
  const databaseUrl = join(tempFolder(), 'hunch.db');
  await seed(databaseUrl, servers, sunday);

  let aheadMs = dueAt - LEAD_MS - Date.now();
  const stage = await openCountingStage({ channels, databaseUrl, sandbox: { shards: SHARDS, aheadMs: () => aheadMs } });
  const { discord } = stage;
  const countServers = async (): Promise<number> => (await withDatabase(databaseUrl, presentServers)).length;
  const before = await countServers();
  const joined = await spreadOver((1000 * servers) / JOINS_A_SECOND, times(servers, idsOf), (ids) =>
    discord.addChannel(discord.addGuild({ id: ids.guild_id }), { id: ids.channel_id }),
  );
  while ((await countServers()) < before + servers) await sleep(500);

  return {
    ...stage,
    recapChannels: new Set(joined.map(({ id }) => id)),
    skipToRecaps() {
      aheadMs = dueAt - 1000 - Date.now();
      return dueAt;
    },
  };
}
