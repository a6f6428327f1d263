import { expect, test } from 'vitest';
import { traceInteractions } from '../../../src/discord/interactions/trace.ts';
import { traceRequests } from '../../../src/discord/rest/trace.ts';
import { createMonitor } from '../../../src/platform/monitor.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer({}, { LOG_LEVEL: 'debug' });

test('LOG_LEVEL=debug traces commands and requests, and nothing typed or secret', async () => {
  const { discord, bot } = server;
  const { player, channel } = server.table();
  await player.command('guess', { seed: 'seedling' });
  player.type('100');
  const card = await player.next(/too (low|high)/);
  const [{ customId }] = card.buttons;
  await player.answer(card, 'marmalade');
  await server.table().join('ManageGuild').command('event start', { number: 7_654_321, max: 9_000_000 });
  await bot.printed(/Heard \/event start[^]*callback/);

  const records = bot
    .output()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const traced = records.filter(({ level }) => level === 'debug');
  expect(traced.map(({ msg }) => msg).filter((msg) => msg.startsWith('Heard'))).toEqual([
    'Heard /guess',
    'Heard a message',
    'Heard a press',
    'Heard a form',
    'Heard /event start',
  ]);
  expect(traced).toContainEqual(
    expect.objectContaining({ msg: `POST /channels/${channel.id}/messages`, status: 200, ms: expect.any(Number) }),
  );
  const tokens = discord.requests.flatMap(
    ({ path }) => /^\/(?:webhooks|interactions)\/\d+\/(\w+)/.exec(path)?.[1] ?? [],
  );
  expect(tokens).not.toEqual([]);
  for (const secret of [discord.token, ...tokens, customId, 'seedling', 'marmalade', '"100"'])
    expect(bot.output()).not.toContain(secret);
  expect(bot.output()).not.toMatch(/\b7654321\b/);
});

test("a member's id is masked in a request's route", () => {
  const [monitor, logged] = [createMonitor('debug'), []];
  monitor.log.debug = (_fields, line) => logged.push(line);
  traceRequests(monitor)({ method: 'PUT', route: '/guilds/1/members/22/roles/3' }, 5, 204);
  expect(logged).toEqual(['PUT /guilds/1/members/…/roles/3']);
});

test('at any other level there is no tracer', () => {
  const monitor = createMonitor('info');
  expect([traceRequests(monitor), traceInteractions(monitor, () => true)]).toEqual([undefined, undefined]);
});
