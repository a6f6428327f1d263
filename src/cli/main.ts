import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { parseArgs } from 'node:util';
import {
  ENDPOINT_SET,
  NO_MESSAGE_CONTENT,
  NO_USER_INSTALL,
  noToken,
  ONE_SERVER,
  whereTokenWasSought,
} from './advice.ts';
import { readConfig, type Config } from '../platform/config/config.ts';
import { readEnvFile, strayEnvFile } from '../platform/config/env-file.ts';
import { codeOf, describeError, HostError } from '../platform/host-error.ts';
import { readPackage } from '../platform/installation.ts';
import { LANGUAGES } from '../i18n/languages.ts';
import { createMonitor } from '../platform/monitor.ts';
import { consoleChoices } from './terminal/games.ts';

// Each command loads its own code, so a live bot never loads the sandbox and the console never loads discord.js.

const USAGE = `Usage:
  hunch                     run the bot; with no DISCORD_TOKEN, open the playground
  hunch playground          play in the browser, with no token
  hunch play GAME           play ${consoleChoices()} on this console
         [--seed S]         the same seed gives the same game
         [--language L]     ${LANGUAGES.map(({ code }) => code).join(', ')}
  hunch copy-data TARGET    copy the database to a new file or an empty postgres:// database
  hunch restore FILE        put a backup in the place of the SQLite database, and keep the replaced one
  hunch doctor              check the settings, the application and the database, and change nothing
         [--channel ID]     also post, edit and delete a few silent messages in that channel
  hunch --version           print the version`;

const goingLive = (
  folder: string,
): string => `DISCORD_TOKEN is not set, so Hunch is opening its playground instead. ${whereTokenWasSought(folder)} To go live:
  1. Create an application at https://discord.com/developers/applications and copy the token from its Bot page.
  2. Put DISCORD_TOKEN=your-token in a file named .env in this folder.
  3. Start Hunch again, and open the invite link that it prints.
`;

const PLAYGROUND_DATABASE = 'data/playground.db';
const LAST_LINES_MS = 500;

async function goLive(config: Config & { token: string }): Promise<void> {
  const { serve } = await import('./serve.ts');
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
  const [{ serve }, { startPlayground }] = await Promise.all([import('./serve.ts'), import('../playground/index.ts')]);
  const { url, apiUrl, token } = await startPlayground({ port: playgroundPort }).catch((error: unknown) => {
    if (!['EADDRINUSE', 'EACCES'].includes(codeOf(error))) throw error;
    throw new HostError(
      `Port ${playgroundPort ?? ''} is taken or not allowed: choose another PLAYGROUND_PORT, or unset it.`,
    );
  });
  // None of a live bot's settings apply, least of all its database.
  const config = { token, apiUrl, databaseUrl: PLAYGROUND_DATABASE, logLevel, metricsHost, isProduction: false };
  await serve(config, createMonitor(logLevel, true), () =>
    console.log(`\nThe playground is at ${url} (Ctrl+C stops it)`),
  );
}

async function start(config: Config): Promise<void> {
  if (config.token !== undefined) return goLive({ ...config, token: config.token });
  if (config.isProduction) throw new HostError(noToken(process.cwd()));
  console.log(goingLive(process.cwd()));
  return openPlayground(config);
}

async function copy(config: Config, target?: string): Promise<void> {
  if (!target)
    throw new HostError('Name a target: hunch copy-data backup.db, or hunch copy-data postgres://user@host/database.');
  const { copyData } = await import('../store/copy.ts');
  const { from, to, rows } = await copyData(config.databaseUrl, target);
  console.log(`Copied ${rows} rows from ${from} to ${to}, and checked the copy.`);
}

async function restoreBackup(config: Config, file?: string): Promise<void> {
  if (!file) throw new HostError('Name the backup: hunch restore backup.db.');
  const { restore } = await import('../store/restore.ts');
  const { from, to, kept } = await restore(config.databaseUrl, file, console.warn);
  console.log(`Restored ${to} from ${from}.`);
  if (kept !== undefined) console.log(`The database that it replaced is kept as ${kept}.`);
}

async function doctor(channelId?: string): Promise<void> {
  if (channelId !== undefined && !/^\d{17,20}$/.test(channelId)) {
    throw new HostError(
      "--channel takes a channel's id: switch on Developer Mode in Discord's settings, right-click the channel and choose Copy Channel ID.",
    );
  }
  // It has messages to delete, even if nobody reads on.
  ignoreOutputErrors();
  const { runDoctor } = await import('./doctor/doctor.ts');
  process.exitCode = await runDoctor({ env: process.env, folder: process.cwd(), channelId }, console.log);
}

/** For commands that never go online, and so have no business refusing a token. */
const NO_TOKEN = { DISCORD_TOKEN: '' };

function loadConfig(overrides = {}): Config {
  const stray = strayEnvFile(process.cwd());
  if (stray) console.error(stray);
  return readConfig({ ...process.env, ...overrides }, { ...readEnvFile(process.cwd()), ...overrides });
}

interface Arguments {
  words: string[];
  seed?: string;
  language?: string;
  channel?: string;
  help?: boolean;
  version?: boolean;
}

function readArguments(): Arguments {
  // parseArgs would take a negative seed for a flag.
  const args = process.argv
    .slice(2)
    .join('\0')
    .replace(/(^|\0)--seed\0/, '$1--seed=')
    .split('\0')
    .filter(Boolean);
  try {
    const options = {
      seed: { type: 'string' },
      language: { type: 'string' },
      channel: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { ...values, words: positionals };
  } catch (error) {
    throw new HostError(`${error instanceof Error ? (error.message.split('. ')[0] ?? '') : ''}.\n${USAGE}`);
  }
}

// A reader such as `head` may close the pipe early, which is no fault.
const quitWithTheOutput = (error: Error): never => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1);

const ignoreOutputErrors = (): void => void process.stdout.off('error', quitWithTheOutput).on('error', () => undefined);

/** A bot plays on when its output cannot be written, and does not stay for a reader that has stopped reading. */
async function outlivingTheLog(runBot: () => Promise<void>): Promise<void> {
  ignoreOutputErrors();
  await runBot().finally(() => setTimeout(() => process.exit(), LAST_LINES_MS));
}

async function main(): Promise<void> {
  const { words, seed, language, channel, help, version } = readArguments();
  const [command, operand] = words;
  if (help || command === 'help') return console.log(USAGE);
  if (version) return console.log(readPackage().version);
  const hasStrayFlag =
    ((seed ?? language) !== undefined && command !== 'play') || (channel !== undefined && command !== 'doctor');
  if (words.length > (command === 'playground' || command === 'doctor' ? 1 : 2) || hasStrayFlag) {
    const example = command === 'doctor' ? 'npm start -- doctor --channel ID' : 'npm run play -- guess --seed 99';
    throw new HostError(`That is more than the command takes. Through npm, put -- first: ${example}\n${USAGE}`);
  }
  if (command === undefined) return outlivingTheLog(() => start(loadConfig()));
  if (command === 'playground') return outlivingTheLog(() => openPlayground(loadConfig(NO_TOKEN)));
  if (command === 'copy-data') return copy(loadConfig(NO_TOKEN), operand);
  if (command === 'restore') return restoreBackup(loadConfig(NO_TOKEN), operand);
  if (command === 'doctor') return doctor(channel);
  if (command === 'play') return (await import('./terminal/play.ts')).playOnConsole(operand, { seed, language });
  throw new HostError(`There is no command "${command}".\n${USAGE}`);
}

process.stdout.on('error', quitWithTheOutput);

// At exit Node resets the terminal, and aborts if that has been closed. It skips file descriptors that are closed too.
const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
process.on('exit', () => {
  for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
});

try {
  await main();
} catch (error) {
  console.error(error instanceof HostError ? error.message : `Hunch failed: ${describeError(error)}`);
  process.exitCode = 1;
}
// Retries and idle connections would keep the process alive. The empty write waits for a slow pipe to take the rest.
process.stdout.write('', () => process.exit());
