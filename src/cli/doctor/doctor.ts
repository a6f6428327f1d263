// `hunch doctor` checks a host's setup. It never logs in to the gateway or writes to the database, so it is safe to run
// beside a running bot.
import { RequestMethod, Routes, type APIApplication, type APIGatewayBotInfo } from 'discord.js';
import { noToken } from '../advice.ts';
import { applicationFrom } from '../../discord/rest/application.ts';
import { systemClock, type Clock } from '../../platform/clock.ts';
import { useProxy } from '../../platform/proxy.ts';
import { readPackage } from '../../platform/installation.ts';
import { placeholderIn } from '../../platform/config/token.ts';
import { checkClock, checkEndpoint, checkInstalls, checkLogins, checkMessageContent } from './application.ts';
import { createAsk, explain, get, type Ask } from './requests.ts';
import { tryChannel } from './channel.ts';
import { checkDoubles, checkRegistered } from './commands.ts';
import { checkDatabase, checkSqlite } from './database.ts';
import { fail, failureFrom, ok, skip, warn, type Finding, type Report } from './finding.ts';
import { checkInstallLink, checkInvites } from './install-link.ts';
import { checkSettings, type Settings, type Variables } from './settings.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
/** The usual exit code after Ctrl+C. */
const INTERRUPTED = 130;

/** `wanted` is the range in package.json, whose parts each begin with ^ or >=. */
export function checkNode(version: string, wanted: string): Finding {
  const isSupported = [...wanted.matchAll(/(\^|>=)([\d.]+)/g)].some(
    ([, sign, least = '']) =>
      version.localeCompare(least, 'en', { numeric: true }) >= 0 &&
      (sign === '>=' || parseInt(version) === parseInt(least)),
  );
  return isSupported
    ? ok(`${version} on ${process.platform} ${process.arch}.`)
    : warn(`${version} is not one that Hunch supports (${wanted}): install Node 24, and run npm ci.`);
}

/** Runs the checks that ask Discord. If the token works, it returns what `tryChannel` needs. */
async function checkDiscord(
  { config, refused }: Settings,
  folder: string,
  clock: Clock,
  report: Report,
): Promise<{ ask: Ask; botId: string } | undefined> {
  function giveUp(finding: Finding): undefined {
    report('Token', finding);
    report('Discord', skip('The other checks need a token that Discord has accepted.'));
  }
  // If the API's address or the proxy is invalid, the token must not be sent straight to Discord instead.
  const invalid = ['DISCORD_API_URL', 'DISCORD_TOKEN', 'HTTPS_PROXY', 'https_proxy'].find((name) =>
    refused.includes(name),
  );
  if (invalid) return giveUp(skip(`It needs a valid ${invalid}.`));
  if (config.token === undefined) return giveUp(fail(noToken(folder)));

  if (config.proxy) report('Proxy', ok(await useProxy(config.proxy, config.apiUrl)));
  const ask = createAsk(config.token, config, clock);
  const described = await ask<APIApplication>({ method: RequestMethod.Get, route: Routes.currentApplication() });
  const placeholder = described.failed === 'unauthorised' ? placeholderIn(config.token) : undefined;
  if (described.failed) return giveUp(fail(placeholder ?? explain(described)));
  const application = applicationFrom(described.body);
  const { id, botId } = application;
  const by = config.apiUrl === undefined ? 'Discord' : `${new URL(config.apiUrl).host} (DISCORD_API_URL)`;
  report('Token', ok(`${by} accepts it, for the application ${described.body.name} (${id}).`));
  report('Clock', checkClock(described.headers.get('date'), described.ms, clock.now()));
  report('Message Content', checkMessageContent(application));
  report('Install types', checkInstalls(application));
  report('Install link', checkInstallLink(described.body));
  report('Invites', checkInvites(described.body));
  report('Endpoint URL', checkEndpoint(application));
  report('Commands', await checkRegistered(ask, id, config.guildId).catch(failureFrom));
  report('Servers', await checkDoubles(ask, clock, id, config.guildId).catch(failureFrom));
  const gateway = get<APIGatewayBotInfo>(ask, Routes.gatewayBot());
  report('Logins', await gateway.then((info) => checkLogins(info.session_start_limit)).catch(failureFrom));
  return { ask, botId };
}

/** Runs `work`, during which Ctrl+C aborts `stopped` and does not end the process. Returns whether that happened. */
async function catchingSignals(work: (stopped: AbortSignal) => Promise<void>): Promise<boolean> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  for (const signal of SIGNALS) process.on(signal, stop);
  await work(stopping.signal).finally(() => SIGNALS.forEach((signal) => process.off(signal, stop)));
  return stopping.signal.aborted;
}

/** Masks tokens and passwords, since one on the wrong line of .env would be printed as the database's path. */
const withoutSecrets = (text: string): string =>
  text
    .replace(/[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}/g, '…')
    .replace(/((?:password|pwd)=)('[^']*'|[^\s…]+)/gi, '$1…')
    .replace(/:[^\s:@]+@/g, ':…@');

interface DoctorOptions {
  env: Variables;
  /** The working folder. */
  folder: string;
  /** The channel to try, from `--channel`. */
  channelId?: string;
  clock?: Clock;
}

/** Prints a line for each check as it ends, and returns the exit code. */
export async function runDoctor(
  { env, folder, channelId, clock = systemClock }: DoctorOptions,
  print: (line: string) => void,
): Promise<number> {
  const counts = { ok: 0, warn: 0, FAIL: 0, skip: 0 };
  const report: Report = (topic, { status, text }) => {
    counts[status]++;
    print(`${status.padEnd(6)}${topic.padEnd(17)}${withoutSecrets(text).replace(/\s*\n\s*/g, ' ')}`);
  };

  const { version, engines } = readPackage();
  print(`Hunch ${version}`);
  report('Node', checkNode(process.versions.node, engines.node));
  const settings = checkSettings(env, folder, report);
  const { databaseUrl } = settings.config;
  const sqlite = await checkSqlite(databaseUrl).catch(failureFrom);
  report('SQLite', sqlite);
  if (settings.refused.includes('DATABASE_URL')) report('Database', skip('It needs a valid DATABASE_URL.'));
  else report('Database', await checkDatabase(databaseUrl, sqlite.status === 'ok', clock).catch(failureFrom));

  const bot = await checkDiscord(settings, folder, clock, report).catch((error: unknown) =>
    report('Discord', failureFrom(error)),
  );
  if (bot && channelId !== undefined) {
    const wasStopped = await catchingSignals((stopped) => tryChannel({ ...bot, channelId, clock, report, stopped }));
    if (wasStopped) return INTERRUPTED;
  }

  const warnings = counts.warn > 0 ? ` Lines marked warn are worth a look.` : '';
  print(
    `\n${counts.FAIL > 0 ? 'Put right what is marked FAIL, and run this again.' : 'Found nothing that stops the bot.'}${warnings}`,
  );
  return counts.FAIL > 0 ? 1 : 0;
}
