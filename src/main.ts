import { parseArgs } from 'node:util';
import { readConfig, type Config } from './config.ts';
import { readEnvFile, strayEnvFile } from './env-file.ts';
import { codeOf, describeError, HostError } from './host-error.ts';
import { LANGUAGES } from './languages/index.ts';
import { createMonitor } from './monitor.ts';
import { consoleChoices } from './terminal/games.ts';

// Each command loads its own code, so a live bot never loads the sandbox and the console never loads discord.js.

const USAGE = `Usage:
  hunch                     run the bot; with no DISCORD_TOKEN, open the playground
  hunch playground          play in the browser, with no token
  hunch play GAME           play ${consoleChoices()} on this console
         [--seed S]         the same seed gives the same game
         [--language L]     ${LANGUAGES.map(({ code }) => code).join(', ')}
  hunch copy-data TARGET    copy the database to a new file or an empty postgres:// database`;

const GOING_LIVE = `DISCORD_TOKEN is not set, so Hunch is opening its playground instead. To go live:
  1. Create an application at https://discord.com/developers/applications and copy the token from its Bot page.
  2. Put DISCORD_TOKEN=your-token in a file named .env in this folder.
  3. Start Hunch again, and open the invite link that it prints.
`;

const NO_MESSAGE_CONTENT =
  'Message Content is off, so players answer by button, /answer, mention or DM. To let them just type, open your application in the Developer Portal, switch on Bot > Privileged Gateway Intents > Message Content Intent, and restart.';

const NO_USER_INSTALL =
  'User install is off. To let people play in group DMs and other servers, open your application in the Developer Portal, tick Installation > User Install, and restart.';

const ONE_SERVER = 'DISCORD_GUILD_ID is set, so the commands work in that server only. Unset it to play anywhere.';

const PLAYGROUND_DATABASE = 'data/playground.db';
const LAST_LINES_MS = 500;

async function goLive(config: Config & { token: string }): Promise<void> {
  const { serve } = await import('./serve.ts');
  const monitor = createMonitor(config.logLevel);
  await serve(config, monitor, ({ hearsTyping, inviteLink, installLink }) => {
    if (!hearsTyping) monitor.log.warn(NO_MESSAGE_CONTENT);
    monitor.log.info(`Invite it to a server: ${inviteLink}`);
    if (installLink) monitor.log.info(`Add it to your own apps, to play anywhere: ${installLink}`);
    else monitor.log.info(config.guildId === undefined ? NO_USER_INSTALL : ONE_SERVER);
  });
}

async function openPlayground({ playgroundPort, logLevel, metricsHost }: Config): Promise<void> {
  const [{ serve }, { startPlayground }] = await Promise.all([
    import('./serve.ts'),
    import('./sandbox/playground/index.ts'),
  ]);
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
  if (config.isProduction)
    throw new HostError("DISCORD_TOKEN is not set: put the bot's token in the environment or in .env.");
  console.log(GOING_LIVE);
  return openPlayground(config);
}

async function copy(config: Config, target?: string): Promise<void> {
  if (!target)
    throw new HostError('Name a target: hunch copy-data backup.db, or hunch copy-data postgres://user@host/database.');
  const { copyData } = await import('./store/copy.ts');
  const { from, to, rows } = await copyData(config.databaseUrl, target);
  console.log(`Copied ${rows} rows from ${from} to ${to}, and checked the copy.`);
}

/** For commands that never go online, and so have no business refusing a token. */
const NO_TOKEN = { DISCORD_TOKEN: '' };

function loadConfig(overrides = {}): Config {
  const stray = strayEnvFile(process.cwd());
  if (stray) console.error(stray);
  return readConfig({ ...process.env, ...overrides }, { ...readEnvFile(process.cwd()), ...overrides });
}

function readArguments(): { words: string[]; seed?: string; language?: string; help?: boolean } {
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
      help: { type: 'boolean', short: 'h' },
    } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { ...values, words: positionals };
  } catch (error) {
    throw new HostError(`${error instanceof Error ? (error.message.split('. ')[0] ?? '') : ''}.\n${USAGE}`);
  }
}

// A reader such as `head` may close the pipe early, which is no fault.
const quitWithTheOutput = (error: Error): never => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1);

/** A bot plays on when its output cannot be written, and does not stay for a reader that has stopped reading. */
async function outlivingTheLog(runBot: () => Promise<void>): Promise<void> {
  process.stdout.off('error', quitWithTheOutput).on('error', () => undefined);
  await runBot().finally(() => setTimeout(() => process.exit(), LAST_LINES_MS));
}

async function main(): Promise<void> {
  const { words, seed, language, help } = readArguments();
  const [command, operand] = words;
  if (help || command === 'help') return console.log(USAGE);
  if (words.length > (command === 'playground' ? 1 : 2) || ((seed ?? language) !== undefined && command !== 'play')) {
    throw new HostError(
      `That is more than the command takes. Through npm, put -- first: npm run play -- guess --seed 99\n${USAGE}`,
    );
  }
  if (command === undefined) return outlivingTheLog(() => start(loadConfig()));
  if (command === 'playground') return outlivingTheLog(() => openPlayground(loadConfig(NO_TOKEN)));
  if (command === 'copy-data') return copy(loadConfig(NO_TOKEN), operand);
  if (command === 'play') return (await import('./terminal/play.ts')).playOnConsole(operand, { seed, language });
  throw new HostError(`There is no command "${command}".\n${USAGE}`);
}

process.stdout.on('error', quitWithTheOutput);

try {
  await main();
} catch (error) {
  console.error(error instanceof HostError ? error.message : `Hunch failed: ${describeError(error)}`);
  process.exitCode = 1;
}
// Retries and idle connections would keep the process alive. The empty write waits for a slow pipe to take the rest.
process.stdout.write('', () => process.exit());
