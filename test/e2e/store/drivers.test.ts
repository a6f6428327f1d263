import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { test } from 'vitest';

test.concurrent.for([
  ['hunch.db', 'better-sqlite3'],
  ['postgres://127.0.0.1/db', 'pg'],
])('%s loads no driver but %s', async ([url, driver], { expect }) => {
  const script = `
    import { createRequire } from 'node:module';
    import { dialectFor } from '${new URL('../../../src/store/store.ts', import.meta.url).href}';
    await dialectFor('${url}');
    const folders = Object.keys(createRequire(import.meta.url).cache).flatMap((path) => path.split(/[\\\\/]/));
    console.log(['pg', 'better-sqlite3'].filter((name) => folders.includes(name)).join());`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--import=tsx', '--input-type=module', '-e', script]);
  expect(stdout.trim()).toBe(driver);
});
