import { cpSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { runHunch, tempFolder } from '../../harness/process.ts';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** A copy of Hunch that a test may edit, run as panels run it: `node .` */
function copyOfHunch(onTestFinished) {
  const folder = join(tempFolder(), "Ada's bot");
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const part of ['bin', 'commands', 'src', 'package.json'])
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return {
    folder,
    compiled: join(folder, '.compiled'),
    edit: (file, from, to) =>
      writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(from, to)),
    async play() {
      const run = runHunch(['play', 'guess', '--seed=99'], { bin: '.', cwd: folder, input: '188\n' });
      return { code: await run.exited, output: run.output() };
    },
  };
}

const WON = { code: 0, output: expect.stringContaining('You guessed it in 1 try.') };

describe.concurrent('the source', () => {
  test('is compiled once, also by two starts at a time, and again after an edit', async ({ onTestFinished }) => {
    const { compiled, edit, play } = copyOfHunch(onTestFinished);
    const versions = () => readdirSync(compiled).map((name) => [name, statSync(join(compiled, name)).mtimeMs]);
    expect(await Promise.all([play(), play()])).toEqual([WON, WON]);
    const first = versions();

    edit('src/i18n/catalogues/en.json', 'I have picked a number.', 'I have one.');
    expect((await play()).output).toContain('I have one.');
    expect(versions()).toEqual(first);

    edit('src/games/range.ts', "'▰'", "'#'");
    expect((await play()).output).toContain('############');
    edit('src/games/range.ts', "'#'", "'='");
    expect((await play()).output).toContain('============');
    expect(versions()).toHaveLength(2);
    expect(versions()).not.toContainEqual(first[0]);
  });

  test('that has a mistake is not run as it was, and the mistake is named', async ({ onTestFinished }) => {
    const { edit, play } = copyOfHunch(onTestFinished);
    await play();
    edit('src/games/range.ts', 'export const LARGEST', 'export cnst LARGEST');
    expect(await play()).toEqual({ code: 1, output: expect.stringMatching(/src.games.range\.ts:\d+/) });
  });

  test('runs where nothing can be written, and says what that costs', async ({ onTestFinished }) => {
    const { compiled, play } = copyOfHunch(onTestFinished);
    // Permissions would not stop root.
    writeFileSync(compiled, '');
    const played = await play();
    expect(played).toEqual(WON);
    expect(played.output).toContain(`Hunch cannot write to ${compiled}`);
  });

  test('says what to do when its packages are not installed', async ({ onTestFinished }) => {
    const { folder, play } = copyOfHunch(onTestFinished);
    unlinkSync(join(folder, 'node_modules'));
    expect(await play()).toEqual({ code: 1, output: expect.stringMatching(/^Hunch cannot load .*run npm ci.*\n$/) });
  });

  test('is what a stack names', async ({ onTestFinished }) => {
    const { edit, play } = copyOfHunch(onTestFinished);
    edit(
      'src/cli/terminal/screen.ts',
      /^/,
      "import { framesOf } from '../stack.ts';\nconsole.log(framesOf(new Error()));\n",
    );
    expect((await play()).output).toMatch(/^ +at src\/terminal\/screen\.ts:2$/m);
  });
});
