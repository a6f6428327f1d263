// Starts the programs that are measured: Hunch, and the peers that it is compared with.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';
import type { Sandbox } from '../../src/sandbox/index.ts';
import { defer, tempFolder } from './cleanup.ts';
import type { Question, Reading } from './probe.ts';

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const peer = (file: string): string[] => ['--import', import.meta.resolve('tsx'), fromHere(`../peers/${file}`)];

const PROGRAMS = {
  hunch: { args: [fromHere('../../bin/hunch.js')], ready: 'Invite it to a server' },
  // These are the sizes that Node gives its heap by itself in a container of 256 MB.
  smallHunch: {
    args: ['--max-old-space-size=256', '--max-semi-space-size=1', fromHere('../../bin/hunch.js')],
    ready: 'Invite it to a server',
  },
  floor: { args: peer('floor.ts'), ready: 'Peer ready' },
  loginOnly: { args: [fromHere('../peers/login-only.js')], ready: 'Peer ready' },
  replyOnly: { args: peer('reply-only.ts'), ready: 'Peer ready' },
};
export type ProgramName = keyof typeof PROGRAMS;

// The probe is compiled here, so that the measured process needs no TypeScript loader.
const PROBE = transformSync(readFileSync(fromHere('probe.ts'), 'utf8'), { loader: 'ts' }).code;
const HOST_SETTINGS = /^(DISCORD_|DATABASE_URL|SHARD|METRICS_|LOG_LEVEL)/;

export interface Program {
  pid: number;
  output(): string;
  ask(question: Question): Promise<Reading>;
  stop(): Promise<void>;
}

/** Starts a bot as a process of its own, pointed at the sandbox, and waits until it is online. */
export async function startProgram(
  name: ProgramName,
  discord: Sandbox,
  databaseUrl: string,
  env: NodeJS.ProcessEnv = {},
): Promise<Program> {
  const { args, ready } = PROGRAMS[name];
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([key]) => !HOST_SETTINGS.test(key)));
  const probe = ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(PROBE)}`];
  const child = spawn(process.execPath, [...probe, ...args], {
    // An empty folder has no .env to lead the bot elsewhere.
    cwd: tempFolder(),
    env: {
      ...inherited,
      ...env,
      DISCORD_TOKEN: discord.token,
      DISCORD_API_URL: discord.apiUrl,
      DATABASE_URL: databaseUrl,
    },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  const exited = once(child, 'exit');
  async function stop(): Promise<void> {
    child.kill('SIGKILL');
    await exited;
  }
  defer(stop);

  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding('utf8').on('data', (text: string) => (output += text));
  child.on('close', () => child.killed || console.error(`${name} exited by itself:\n${output.slice(-4000)}`));
  await discord.waitFor(() => output.includes(ready) || child.exitCode !== null, 60_000);
  if (!output.includes(ready)) throw new Error(`${name} did not start.`);

  return {
    pid: child.pid ?? NaN,
    stop,
    output: () => output,
    async ask(question) {
      child.send(question);
      const [reading] = (await once(child, 'message')) as [Reading];
      return reading;
    },
  };
}
