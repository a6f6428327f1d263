// Builds Hunch into dist/. With --if-needed it leaves a good build alone, so `npm start` works in a read-only folder.
// This runs at every install, also with --omit=dev, so it must not use a development package.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { argv, exit, pid, stderr } from 'node:process';
import { buildProblem, DIST, filesIn, outputChecksum, ROOT, sourceChecksum, STAMP } from './stamp.js';

/** These packages come as hundreds of files, of which Hunch uses few, so bundling them saves time and memory. */
const BUNDLED = ['kysely', 'zod'];

/** Compiles in memory, so that a mistake in the source leaves dist/ as it is. */
async function compile() {
  const esbuild = await import('esbuild');
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const shared = { absWorkingDir: ROOT, bundle: true, write: false, tsconfigRaw: {} };
  const [bot, page] = await Promise.all([
    esbuild.build({
      ...shared,
      entryPoints: { main: 'src/cli/main.ts', 'picture-thread': 'src/view/pictures/drawing/main.ts' },
      outdir: DIST,
      // Each dynamic import becomes a file of its own, so a command loads only the code that it needs.
      splitting: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
      sourcemap: 'external',
      sourcesContent: false,
    }),
    esbuild.build({
      ...shared,
      entryPoints: ['main.ts', '*.html', '*.css', '*.svg'].map((name) => `src/playground/page/${name}`),
      outdir: join(DIST, 'page'),
      loader: { '.html': 'copy', '.css': 'copy', '.svg': 'copy' },
    }),
  ]);
  return [...bot.outputFiles, ...page.outputFiles];
}

/** Replaces a file in one step, since another process may be starting or building at the same time. */
function replaceFile(path, contents) {
  const temporary = join(DIST, `.${pid}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, contents);
  renameSync(temporary, path);
}

async function build() {
  const source = sourceChecksum();
  const files = await compile();
  for (const { path, contents } of files) replaceFile(path, contents);
  for (const found of filesIn('dist').map((path) => join(ROOT, path)))
    if (!files.some(({ path }) => path === found)) rmSync(found, { force: true });
  replaceFile(STAMP, `${source}\n${outputChecksum()}\n`);
}

function cureFor(error) {
  const [cause] = error.message.trim().split('\n');
  // esbuild has printed its own errors, each with its place in the source.
  if (error.errors) return 'Hunch cannot be built: correct the errors above. If a package is missing, run npm ci.';
  if (error.syscall && !error.syscall.startsWith('spawn'))
    return `Hunch cannot be built (${cause}): run npm run build as a user who can write to ${DIST}.`;
  return `Hunch cannot load its packages (${cause}): run npm ci on this machine.`;
}

try {
  if (!argv.includes('--if-needed') || buildProblem()) await build();
} catch (error) {
  stderr.write(`${cureFor(error)}\n`);
  exit(1);
}
