import { expect, test } from 'vitest';
import { runHunch } from '../../harness/process.ts';

test.concurrent('hunch play plays a game from a pipe', async () => {
  const run = runHunch(['play', 'guess', '--seed', '99', '--language', 'en'], { input: '100\n188\n' });
  expect([await run.exited, run.output()]).toEqual([0, expect.stringMatching(/too low[^]*You guessed it in 2 tries/)]);
});

test.concurrent('a mistake on the command line is explained, with the exit code 1', async () => {
  const run = runHunch(['dance']);
  expect([await run.exited, run.output()]).toEqual([1, expect.stringMatching(/^There is no command "dance".\nUsage:/)]);
});
