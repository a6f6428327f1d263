import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SEED } from '../../harness/cards.ts';
import { runHunch } from '../../harness/process.ts';
import { ownServer } from '../../harness/server.ts';

test('a bot is backed up but not restored while it runs, plays on from the backup, and closes its database', async (context) => {
  const server = await ownServer(context);
  const hunch = async (...args) => {
    const run = runHunch(args, { cwd: server.folder });
    return `${await run.exited} ${run.output()}`;
  };
  const [wal, killedWal] = [join(server.folder, 'data/hunch.db-wal'), join(server.folder, 'killed-wal')];
  const { player } = server.table();
  await player.command('guess', SEED);
  expect(await hunch('copy-data', 'backup.db')).toMatch(/^0 Copied \d+ rows/);
  expect(await hunch('restore', 'backup.db')).toMatch(/^1 .* is in use.*stop the bot/);
  player.type('100');
  await player.next('too low');

  await server.restart('SIGKILL', async () => {
    copyFileSync(wal, killedWal);
    expect(await hunch('restore', 'backup.db')).toMatch(/^0 Restored .*\n.* is kept as /);
    // A host who copies the backup over the database by hand leaves the killed bot's -wal file beside it.
    copyFileSync(killedWal, wal);
  });
  expect(server.bot.output()).toMatch(/"warn".*hunch\.db-wal .* set aside as/);
  player.type('188');
  await player.next('You guessed it in 1 try.');

  expect([await server.bot.stop('SIGHUP'), existsSync(wal)]).toEqual([0, false]);
});
