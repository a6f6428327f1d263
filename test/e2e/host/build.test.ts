import { existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { runHunch } from '../../harness/process.ts';
import { copyOfHunch, edit } from './installation.ts';

async function node(folder, bin, ...args) {
  const run = runHunch(args, { bin, cwd: folder });
  return `${await run.exited} ${run.output()}`;
}

const hunch = (folder, ...args) => node(folder, '.', ...args);
/** What `npm start` runs first. */
const prestart = (folder) => node(folder, 'scripts/build.js', '--if-needed');

describe.concurrent('the build', () => {
  test('is refused with its cure when it is damaged or missing', async (context) => {
    const folder = copyOfHunch(context);
    const dist = join(folder, 'dist');
    const chunk = readdirSync(dist).find((name) => /^copy-.*\.js$/.test(name));
    const refused = (problem) => `1 ${problem}: run npm run build in ${join(folder, '/')}\n`;

    for (const [file, damage] of [
      ['main.js', (path) => truncateSync(path, 0)],
      [chunk, (path) => truncateSync(path, 100)],
      ['picture-thread.js', (path) => rmSync(path)],
      ['stamp', (path) => truncateSync(path, 0)],
    ]) {
      const whole = readFileSync(join(dist, file));
      damage(join(dist, file));
      context.expect(await hunch(folder, 'copy-data', 'backup.db'), file).toBe(refused("Hunch's build is damaged"));
      writeFileSync(join(dist, file), whole);
    }
    rmSync(dist, { recursive: true });
    context.expect(await hunch(folder, 'copy-data', 'backup.db')).toBe(refused('Hunch has not been built'));
  });

  test('is refused after a change to the source, until it is built again', async (context) => {
    const { expect } = context;
    const folder = copyOfHunch(context);
    // The new code logs a bug, whose stack has to name this line of the source.
    edit(
      folder,
      'src/cli/arguments.ts',
      /^/,
      "import { createMonitor } from '../platform/monitor.ts';\ncreateMonitor('info').caught('A bug', new Error());\n",
    );
    writeFileSync(join(folder, 'dist/chunk-OUTDATED.js'), '');
    expect(await hunch(folder, '--version')).toMatch(/^1 Hunch's .*: run npm run build/);
    expect(await prestart(folder)).toBe('0 ');
    expect(await hunch(folder, '--version')).toMatch(
      /^0 .*"frames":" +at src\/cli\/arguments\.ts:2\b.*\n\d+\.\d+\.\d+\n$/,
    );
    expect(existsSync(join(folder, 'dist/chunk-OUTDATED.js'))).toBe(false);

    edit(folder, 'src/cli/arguments.ts', 'const OPTIONS', 'cnst OPTIONS');
    expect(await prestart(folder)).toMatch(/^1 [^]*src.cli.arguments\.ts:\d+[^]*Hunch cannot be built/);
    expect(await hunch(folder, '--version')).toMatch(/^1 Hunch's source has changed since it was built: run npm run/);
  });

  test('is not needed again for a new language', async (context) => {
    const folder = copyOfHunch(context);
    const catalogues = join(folder, 'src/i18n/catalogues');
    const english = JSON.parse(readFileSync(join(catalogues, 'en.json'), 'utf8'));
    const sentences = { 'console.seed': 'Inserisci un seme:' };
    writeFileSync(join(catalogues, 'it.json'), JSON.stringify({ ...english, locales: ['it'], sentences }));
    const builtAt = () => statSync(join(folder, 'dist/stamp')).mtimeMs;
    const before = builtAt();

    context.expect([await prestart(folder), builtAt()]).toEqual(['0 ', before]);
    context.expect(await hunch(folder, 'play', 'guess', '--language', 'it')).toMatch(/^0 Inserisci un seme:/);
  });

  test('says what to do when the packages are not installed', async (context) => {
    const folder = copyOfHunch(context);
    rmSync(join(folder, 'node_modules'));
    const cure = /^1 Hunch cannot load its packages .*run npm ci.*\n$/;
    context.expect(await hunch(folder, 'play', 'guess')).toMatch(cure);
    context.expect(await node(folder, 'scripts/build.js')).toMatch(cure);
  });
});
