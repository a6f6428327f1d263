// Runs the command that the command line asks for, and exits. Each command imports its own code when it runs, so a live
// bot never loads the sandbox and the console never loads discord.js.
import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import {
  ENDPOINT_SET,
  NO_MESSAGE_CONTENT,
  NO_USER_INSTALL,
  noToken,
  ONE_SERVER,
  whereTokenWasSought,
} from './advice.ts';
import { readArguments, UsageError } from './arguments.ts';
import { readConfig, type Config } from '../platform/config/config.ts';
import { readEnvFile, misnamedEnvFile } from '../platform/config/env-file.ts';
import { codeOf, describeError, HostError } from '../platform/host-error.ts';
import { readPackage } from '../platform/installation.ts';

const howToGoLive = (
  folder: string,
): string => `DISCORD_TOKEN is not set, so Hunch is opening its playground instead. ${whereTokenWasSought(folder)} To go live:
  1. Create an application at https://discord.com/developers/applications and copy the token from its Bot page.
  2. Put DISCORD_TOKEN=your-token in a file named .env in this folder.
  3. Start Hunch again, and open the invite link that it prints.
`;

const PLAYGROUND_DATABASE = 'data/playground.db';
/** How long a bot that has stopped waits for its last log lines to be read. */
const FLUSH_TIMEOUT_MS = 500;

async function goLive(config: Config & { token: string }): Promise<void> {
  const [{ serve }, { createMonitor }] = await Promise.all([import('./serve.ts'), import('../platform/monitor.ts')]);
  const monitor = createMonitor(config.logLevel);
  await serve(config, monitor, ({ hasMessageContent, hasEndpoint, inviteLink, installLink }) => {
    if (hasEndpoint) monitor.log.warn(ENDPOINT_SET);
    if (!hasMessageContent) monitor.log.warn(NO_MESSAGE_CONTENT);
    monitor.log.info(`Invite it to a server: ${inviteLink}`);
    if (installLink) monitor.log.info(`Add it to your own apps, to play anywhere: ${installLink}`);
    else monitor.log.info(config.guildId === undefined ? NO_USER_INSTALL : ONE_SERVER);
  });
}

async function openPlayground({ playgroundPort, logLevel, metricsHost }: Config): Promise<void> {
  const [{ serve }, { createMonitor }, { startPlayground }] = await Promise.all([
    import('./serve.ts'),
    import('../platform/monitor.ts'),
    import('../playground/index.ts'),
  ]);
  const options = { port: playgroundPort, database: PLAYGROUND_DATABASE };
  const { url, apiUrl, token, time } = await startPlayground(options).catch((error: unknown) => {
    if (!['EADDRINUSE', 'EACCES'].includes(codeOf(error))) throw error;
    throw new HostError(
      `Port ${playgroundPort ?? ''} is taken or not allowed: choose another PLAYGROUND_PORT, or unset it.`,
    );
  });
  // The playground takes none of a live bot's settings, so that it can never touch the live database.
  const config = { token, apiUrl, databaseUrl: PLAYGROUND_DATABASE, logLevel, metricsHost, isProduction: false };
  const showAddress = (): void => console.log(`\nThe playground is at ${url} (Ctrl+C stops it)`);
  await serve(config, createMonitor(logLevel, true), showAddress, {
    clock: time.clock,
    onCreated: (bot) => time.waitWhile(() => bot.isBusy()),
  });
}

async function start(config: Config): Promise<void> {
  if (config.token !== undefined) return goLive({ ...config, token: config.token });
  if (config.isProduction) throw new HostError(noToken(process.cwd()));
  console.log(howToGoLive(process.cwd()));
  return openPlayground(config);
}

async function copy(config: Config, target: string): Promise<void> {
  const { copyData } = await import('../store/copy.ts');
  const { from, to, rows } = await copyData(config.databaseUrl, target);
  console.log(`Copied ${rows} rows from ${from} to ${to}, and checked the copy.`);
}

async function restoreBackup(config: Config, file: string): Promise<void> {
  const { restore } = await import('../store/restore.ts');
  const { from, to, kept } = await restore(config.databaseUrl, file, console.warn);
  console.log(`Restored ${to} from ${from}.`);
  if (kept !== undefined) console.log(`The database that it replaced is kept as ${kept}.`);
}

async function doctor(channelId?: string): Promise<void> {
  // The doctor has to delete the messages that it posts, even if the reader of its output has gone.
  ignoreOutputErrors();
  const { runDoctor } = await import('./doctor/doctor.ts');
  process.exitCode = await runDoctor({ env: process.env, folder: process.cwd(), channelId }, console.log);
}

/** Overrides the token for commands that never connect to Discord, so that a bad token does not stop them. */
const NO_TOKEN = { DISCORD_TOKEN: '' };

function loadConfig(overrides = {}): Config {
  const warning = misnamedEnvFile(process.cwd());
  if (warning) console.error(warning);
  return readConfig({ ...process.env, ...overrides }, { ...readEnvFile(process.cwd()), ...overrides });
}

/** A reader such as `head` may close the pipe early, which is not a failure. */
const exitOnOutputError = (error: Error): never => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1);

const ignoreOutputErrors = (): void => void process.stdout.off('error', exitOnOutputError).on('error', () => undefined);

/** Keeps a bot running when its log cannot be written, and lets it exit when nobody reads the rest of the log. */
async function runBot(run: () => Promise<void>): Promise<void> {
  ignoreOutputErrors();
  await run().finally(() => setTimeout(() => process.exit(), FLUSH_TIMEOUT_MS));
}

const usage = async (): Promise<string> => (await import('./usage.ts')).USAGE;

async function main(): Promise<void> {
  const invocation = readArguments(process.argv.slice(2));
  switch (invocation.command) {
    case 'start':
      return runBot(() => start(loadConfig()));
    case 'playground':
      return runBot(() => openPlayground(loadConfig(NO_TOKEN)));
    case 'play': {
      const { game, seed, language } = invocation;
      const { playOnConsole } = await import('./terminal/play.ts');
      return playOnConsole(game, { seed, language });
    }
    case 'copy-data':
      return copy(loadConfig(NO_TOKEN), invocation.target);
    case 'restore':
      return restoreBackup(loadConfig(NO_TOKEN), invocation.file);
    case 'doctor':
      return doctor(invocation.channelId);
    case 'help':
      return console.log(await usage());
    case 'version':
      return console.log(readPackage().version);
  }
}

process.stdout.on('error', exitOnOutputError);

// At exit Node resets the terminal, and aborts if the terminal has been closed. Closing the descriptor prevents that.
const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
process.on('exit', () => {
  for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
});

try {
  await main();
} catch (error) {
  // bin/hunch.js tells the host what to do about a missing package.
  if (codeOf(error).endsWith('MODULE_NOT_FOUND')) throw error;
  console.error(error instanceof HostError ? error.message : `Hunch failed: ${describeError(error)}`);
  if (error instanceof UsageError) console.error(await usage());
  process.exitCode = 1;
}
// Retries and idle connections would keep the process alive. The empty write waits for a slow pipe to take the rest.
process.stdout.write('', () => process.exit());
