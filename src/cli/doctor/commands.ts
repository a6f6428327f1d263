// Checks that Hunch's commands are registered, and that no server lists them twice.
import type { APIApplicationCommand, APIPartialGuild } from 'discord.js';
import { COMMANDS } from '../../../commands/index.ts';
import { isOneOf, listServers, readList } from '../../discord/registration/command-lists.ts';
import { inviteLink } from '../../discord/interactions/permissions.ts';
import { notInServer } from '../../discord/registration/registration.ts';
import type { Clock } from '../../platform/clock.ts';
import { answered, type Ask } from './requests.ts';
import { ok, warn, type Finding } from './finding.ts';

/** Each server costs a request. A bot that was run with DISCORD_GUILD_ID is seldom in more servers than this. */
const MAX_SERVERS_SEARCHED = 25;
const MAX_SEARCH_MS = 15_000;

const NAMES = COMMANDS.map(({ definition }) => definition.toJSON().name);

/** Which of Hunch's commands a list has. Returns undefined for a server that the bot is not in. */
async function namesIn(ask: Ask, applicationId: string, guildId?: string): Promise<string[] | undefined> {
  const outcome = await ask<APIApplicationCommand[]>(readList(applicationId, guildId));
  if (guildId !== undefined && (outcome.failed === 'blocked' || outcome.failed === 'gone')) return undefined;
  return answered(outcome)
    .body.filter((command) => isOneOf(NAMES, command))
    .map(({ name }) => name);
}

export async function checkRegistered(ask: Ask, applicationId: string, guildId?: string): Promise<Finding> {
  const names = await namesIn(ask, applicationId, guildId);
  if (!names) throw notInServer(applicationId);
  const where = guildId === undefined ? 'globally' : `in server ${guildId}, which DISCORD_GUILD_ID names`;
  if (names.length === NAMES.length) return ok(`All ${NAMES.length} are registered ${where}.`);
  if (names.length === 0) return warn(`None is registered ${where}. Start Hunch, which registers them.`);
  const missing = NAMES.filter((name) => !names.includes(name)).map((name) => `/${name}`);
  return warn(`Not registered ${where}: ${missing.join(', ')}. Restart Hunch, which registers them.`);
}

/** Looks for a server with its own list beside the global one, which a copy with another database can leave behind. */
export async function checkDoubles(ask: Ask, clock: Clock, applicationId: string, guildId?: string): Promise<Finding> {
  const joined = answered(await ask<APIPartialGuild[]>(listServers(MAX_SERVERS_SEARCHED))).body.map(({ id }) => id);
  const servers = [...new Set([...(guildId === undefined ? [] : [guildId]), ...joined])];
  if (servers.length === 0) return warn(`The bot is in no server yet. Invite it with ${inviteLink(applicationId)}`);
  const global = (await namesIn(ask, applicationId)) ?? [];
  if (global.length === 0) return ok('No server lists a command twice.');

  const doubled: string[] = [];
  const giveUpAt = clock.monotonic() + MAX_SEARCH_MS;
  let searched = 0;
  for (const id of servers) {
    if (clock.monotonic() > giveUpAt) break;
    if ((await namesIn(ask, applicationId, id))?.some((name) => global.includes(name))) doubled.push(id);
    searched++;
  }
  if (doubled.length === 0) {
    const isAll = searched === servers.length && joined.length < MAX_SERVERS_SEARCHED;
    return ok(
      isAll ? 'No server lists a command twice.' : `None of the first ${searched} servers lists a command twice.`,
    );
  }
  const cure = doubled.every((id) => id === guildId)
    ? 'Unset DISCORD_GUILD_ID and restart, or test with an application of its own.'
    : 'Start Hunch once with DISCORD_GUILD_ID set to such a server, and then without it.';
  return warn(
    `Commands are listed twice in server ${doubled.join(', ')}, which has its own beside the global ones. ${cure}`,
  );
}
