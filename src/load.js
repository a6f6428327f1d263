// Runs the TypeScript source with no build step. The first start after a change compiles it into `.compiled/`, which
// spares every later start the time and the memory of a compiler.
import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { pid, stderr } from 'node:process';
import { fileURLToPath, pathToFileURL, URL } from 'node:url';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const COMPILED = join(ROOT, '.compiled');
const ENTRIES = { main: 'src/cli/main.ts', chart: 'src/view/chart/chart.ts' };

/** These come as hundreds of files, of which Hunch uses few. Every other package is loaded as it is. */
const COMPILED_IN = ['kysely', 'zod'];

const manifestOf = (name) =>
  new URL(import.meta.resolve(name).replace(new RegExp(`(.*/${name})/.*`), '$1/package.json'));

/** By contents, since git and npm do not keep a file's time. The folder's path is compiled in too. */
function fingerprint() {
  const hash = createHash('sha256').update(ROOT);
  for (const name of COMPILED_IN) hash.update(readFileSync(manifestOf(name)));
  for (const folder of ['src', 'commands']) {
    const names = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) =>
      /(^|[\\/])\w[^\\/]*\.[jt]s$/.test(name),
    );
    for (const name of names.sort()) hash.update(name).update(readFileSync(join(ROOT, folder, name)));
  }
  return hash.digest('hex').slice(0, 16);
}

/** The source finds its languages and its page beside itself, so each file keeps its own address. */
const keepingAddresses = {
  name: 'addresses',
  setup: (build) =>
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', () => JSON.stringify(pathToFileURL(path))),
      loader: 'ts',
    })),
};

async function compile(version) {
  const esbuild = await import('esbuild');
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  // Renamed when it is whole, since two processes may start at once.
  const outdir = join(COMPILED, `${version}.${pid}`);
  try {
    await esbuild.build({
      absWorkingDir: ROOT,
      entryPoints: ENTRIES,
      outdir,
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      external: Object.keys(dependencies).filter((name) => !COMPILED_IN.includes(name)),
      tsconfigRaw: {},
      sourcemap: 'external',
      sourcesContent: false,
      plugins: [keepingAddresses],
      logLevel: 'silent',
    });
    renameSync(outdir, join(COMPILED, version));
  } catch (error) {
    if (!existsSync(join(COMPILED, version))) throw error;
  } finally {
    await esbuild.stop();
    rmSync(outdir, { recursive: true, force: true });
  }
}

/** The version before stays, since a bot may still be running it. */
function dropOldVersions(version) {
  const madeAt = (name) => statSync(join(COMPILED, name)).mtimeMs;
  try {
    const others = readdirSync(COMPILED).filter((name) => !name.startsWith(version));
    for (const old of others.sort((a, b) => madeAt(b) - madeAt(a)).slice(1))
      rmSync(join(COMPILED, old), { recursive: true });
  } catch {
    // They are another user's, or another process has been quicker.
  }
}

const isCompiled = (version) => version !== undefined && existsSync(join(COMPILED, version));

async function loadUncompiled(entry, cause) {
  const { register } = await import('tsx/esm/api');
  register({ tsconfig: false });
  if (entry === 'main')
    stderr.write(`Hunch cannot write to ${COMPILED} (${cause}), so it starts more slowly and takes more memory.\n`);
  return import(pathToFileURL(join(ROOT, ENTRIES[entry])));
}

/** Takes a name from `ENTRIES`, and returns that module. */
export async function load(entry) {
  // A thread runs the version that its process does, whatever has become of the source since.
  const running = getEnvironmentData(import.meta.url);
  const version = isCompiled(running) ? running : fingerprint();
  setEnvironmentData(import.meta.url, version);
  try {
    if (!isCompiled(version)) {
      mkdirSync(COMPILED, { recursive: true });
      accessSync(COMPILED, constants.W_OK);
      await compile(version);
      dropOldVersions(version);
    }
  } catch (error) {
    const [complaint] = error.errors ?? [];
    // One of esbuild's that names no place in the source is about its output.
    const isDisk = error.syscall ? !error.syscall.startsWith('spawn') : complaint && !complaint.location;
    if (!isDisk) throw error;
    return loadUncompiled(entry, error.code ?? complaint.text);
  }
  return import(pathToFileURL(join(COMPILED, version, `${entry}.js`)));
}
