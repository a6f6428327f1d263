// What only a process of its own can show. The doctor's checks are tested in test/integration.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, test } from 'vitest';
import { runHunch } from '../../harness/process.ts';
import { openHost } from '../../integration/doctor/host.ts';

describe.concurrent('hunch doctor', () => {
  test('goes on when the SQLite module does not load', async ({ expect, onTestFinished }) => {
    const { folder, env } = await openHost({ onTestFinished });
    const preload = join(folder, 'broken.cjs');
    writeFileSync(
      preload,
      `const { dlopen } = process;
      process.dlopen = (module, path, ...rest) => {
        if (!path.includes('better_sqlite3')) return dlopen(module, path, ...rest);
        throw Object.assign(new Error('It was compiled against a different Node.js version using\\nNODE_MODULE_VERSION 108.'), { code: 'ERR_DLOPEN_FAILED' });
      };`,
    );
    const run = runHunch(['doctor'], {
      cwd: folder,
      env: { ...env, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` },
    });
    expect(await run.exited).toBe(1);
    expect(run.output()).toMatch(/^FAIL +SQLite .*\nskip +Database .*\nok +Token/m);
  });

  test('posts its card without a picture when the drawing library does not load', async ({
    expect,
    onTestFinished,
  }) => {
    const { folder, channel, env } = await openHost({ onTestFinished }, { rateLimits: false });
    writeFileSync(join(folder, 'broken'), '');
    const library = fileURLToPath(new URL('../faults/gated-canvas.cjs', import.meta.url));
    const run = runHunch(['doctor', '--channel', channel.id], {
      cwd: folder,
      env: { ...env, NAPI_RS_NATIVE_LIBRARY_PATH: library },
    });
    expect(await run.exited).toBe(0);
    expect(run.output()).toMatch(/^warn +Drawing +It failed .*\nok +Card .*\nskip +Upload .*\nok +Card edit/m);
  });

  test.for([
    [['--version'], 0, /^\d+\.\d+\.\d+\n$/],
    [['doctor', '--channel', 'general'], 1, /^--channel takes a channel's id/],
    [['doctor', '123456789012345678'], 1, /npm start -- doctor --channel ID/],
  ])('hunch %j', async ([args, code, output], { expect }) => {
    const run = runHunch(args);
    expect([await run.exited, run.output()]).toEqual([code, expect.stringMatching(output)]);
  });

  test.skipIf(process.platform === 'win32')(
    'cleans up after Ctrl+C, even during a send',
    async ({ expect, onTestFinished }) => {
      const { discord, channel, env } = await openHost({ onTestFinished });
      discord.inject({
        match: ({ route }) => route === 'sendMessage',
        fault: { kind: 'delay', ms: 1500, afterApplying: true },
      });
      const run = runHunch(['doctor', '--channel', channel.id], { env });
      await discord.waitFor(() => discord.messages(channel).length > 0);
      expect([await run.stop('SIGINT'), discord.messages(channel)]).toEqual([130, []]);
    },
  );
});
