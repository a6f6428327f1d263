import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { openStore } from '../../../src/store/store.ts';
import { query } from '../../harness/database.ts';
import { runHunch, tempFolder } from '../../harness/process.ts';

describe('the bot refuses to start, and leaves the file as it was', () => {
  const overwrite = (path, from) => writeFileSync(path, readFileSync(path).fill(0xff, from, from + 4096));

  test.for([
    ['from a newer version', (folder) => query({ folder }, `update meta set value = '99' where name = 'version'`)],
    ['is damaged', (_folder, path) => overwrite(path, 8192)],
    ['not a SQLite file', (_folder, path) => writeFileSync(path, 'A shopping list, saved under the wrong name.')],
    ["not Hunch's", (folder) => query({ folder }, 'drop table meta')],
  ])('with a database that it calls "%s"', async ([verdict, spoil], { onTestFinished }) => {
    const folder = tempFolder();
    const path = join(folder, 'data', 'hunch.db');
    mkdirSync(join(folder, 'data'));
    await (await openStore(path)).close();
    spoil(folder, path);
    const before = readFileSync(path);

    const { token, apiUrl, close } = await startSandbox();
    onTestFinished(close);
    const bot = runHunch([], { cwd: folder, env: { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl } });
    expect(await bot.exited).toBe(1);
    expect(bot.output()).toMatch(new RegExp(`^The database at .*hunch\\.db .*${verdict}.*left untouched.*\\n$`));
    expect(readFileSync(path).equals(before)).toBe(true);
    rmSync(folder, { recursive: true });
  });
});
