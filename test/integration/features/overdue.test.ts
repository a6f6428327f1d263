import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { openServer } from '../../harness/virtual/server.ts';

const ELEVEN_MINUTES = 11 * 60_000;

test('anyone may stop a game that has held its channel for ten minutes, not counting downtime', async () => {
  const server = await openServer();
  onTestFinished(() => server.close());
  const [hogged, interrupted] = [server.table(), server.table()];
  for (const { player } of [hogged, interrupted]) await player.command('guess', { seed: '99' });

  await server.restart('SIGTERM', () => {
    const database = new Database(join(server.folder, 'data/hunch.db'));
    const age = database.prepare(
      'update sessions set data = json_set(data, @path, (data ->> @path) - @ms) where key = @key',
    );
    age.run({ key: hogged.channel.id, path: '$.heldSince', ms: ELEVEN_MINUTES });
    for (const path of ['$.heldSince', '$.savedAt']) age.run({ key: interrupted.channel.id, path, ms: ELEVEN_MINUTES });
    database.close();
  });
  for (const { player } of [hogged, interrupted]) await player.next('I was restarted');

  expect((await hogged.join().command('stop')).content).toMatch(/over ten minutes[^]*I had chosen 188/);
  expect((await interrupted.join().command('stop')).content).toContain('Only they or someone with Manage Messages');
});
