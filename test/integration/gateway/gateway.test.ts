import { expect, onTestFinished, test } from 'vitest';
import { createGateway } from '../../../src/discord/gateway/gateway.ts';
import { createLogins } from '../../../src/discord/gateway/logins.ts';
import { fetchGateway } from '../../../src/discord/rest/application.ts';
import { openDiscord, until } from './support.ts';

/** A gateway with two shards that is not connected yet, and a server with a channel on each shard. */
async function open() {
  const world = await openDiscord({ shards: 2 });
  const { discord, api, clock, monitor } = world;
  const guilds = [0, 1].map((shard) => discord.addGuild({ shard }));
  const channels = guilds.map((guild) => discord.addChannel(guild));
  const logins = await createLogins(() => fetchGateway(api, monitor, clock), monitor, clock);
  const gateway = createGateway(
    { botId: discord.botId, hasMessageContent: true },
    { count: 2, ids: [0, 1] },
    { token: discord.token, logins, clock, monitor, onLost: expect.unreachable },
  );
  onTestFinished(() => gateway.close());
  return { ...world, gateway, guilds, channels };
}

test("the gateway is ready once, when every shard's channels are known", async () => {
  const { discord, gateway, channels } = await open();
  const known = [];
  gateway.onReady(() => known.push(channels.map(({ id }) => gateway.channels.mayPost(id))));
  expect(await gateway.connect()).toBe(discord.bot.name.toLowerCase());
  expect([0, 1].map((id) => gateway.shard(id).isConnected())).toEqual([true, true]);
  const later = discord.addChannel(discord.addGuild());
  await until(() => gateway.channels.mayPost(later.id) && known.length > 0);
  expect(known).toEqual([[true, true]]);
});

test("a listener gets the event's shard, and sees the cache as it was before the event", async () => {
  const { discord, gateway, channels } = await open();
  const [thread, seen] = [discord.addThread(channels[1]), []];
  gateway.on('CHANNEL_DELETE', (_data, shard) => seen.push(shard, gateway.channels.parentOf(thread.id)));
  await gateway.connect();
  discord.deleteChannel(channels[1]);
  await until(() => seen.length > 0);
  expect([...seen, gateway.channels.parentOf(thread.id)]).toEqual([1, channels[1].id, undefined]);
});

test('a thread that is unlocked is reported, and no other change to it', async () => {
  const { discord, gateway, channels } = await open();
  const [thread, unlocked] = [discord.addThread(channels[0]), []];
  gateway.onThreadUnlocked((id) => unlocked.push(id, gateway.channels.mayPost(id)));
  await gateway.connect();
  for (const change of [{ archived: true }, { locked: true }, { archived: false }, { locked: false }])
    discord.updateThread(thread, change);
  await until(() => unlocked.length > 0);
  expect(unlocked).toEqual([thread.id, true]);
});

test("the bot's timeout is logged once", async () => {
  const { discord, gateway, guilds, logged } = await open();
  await gateway.connect();
  discord.timeOut(discord.bot, guilds[0], 3_600_000);
  discord.grant(discord.bot, guilds[0], ['AttachFiles']);
  const later = discord.addChannel(guilds[0]);
  await until(() => gateway.channels.timedOutUntil(later.id));
  expect(logged).toEqual([expect.stringContaining('A moderator has timed the bot out')]);
});
