// Registers the slash commands with Discord at each start.
import { ApplicationCommandType, type APIApplicationCommand } from 'discord.js';
import type { RESTPostAPIChatInputApplicationCommandsJSONBody } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import { HostError } from '../../platform/host-error.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import type { Store } from '../../store/store.ts';
import { contextsOf, type Access } from '../interactions/access.ts';
import { inviteLink } from '../interactions/permissions.ts';
import type { Outcome } from '../rest/api.ts';
import type { Call } from '../rest/call.ts';
import type { Application } from '../rest/application.ts';
import { ENTRY_POINT_LEFT_OUT, hasCode, isRetryable } from '../rest/failure.ts';
import { callAsBot, type Rest } from '../rest/rest.ts';
import { readList, writeList } from './command-lists.ts';
import { clearOldCommands } from './old-commands.ts';

interface Needs {
  commands: (Access & { definition: { toJSON(): RESTPostAPIChatInputApplicationCommandsJSONBody } })[];
  rest: Rest;
  store: Store;
  clock: Clock;
  monitor: Monitor;
}

export const notInServer = (applicationId: string): HostError =>
  new HostError(
    `The bot is not in the server that DISCORD_GUILD_ID names: correct the id, or invite it with ${inviteLink(applicationId)}`,
  );

/** Repeats a request until Discord accepts or refuses it. The host is told of the first failure. */
const untilAnswered = <Body>({ rest, clock, monitor }: Needs, call: Call): Promise<Outcome<Body>> =>
  retry(
    async (failures) => {
      const tried = await callAsBot<Body>(rest, { priority: 'reply', by: '' }, call);
      if (tried.failed && tried.failed !== 'held' && isRetryable(tried) && failures === 0)
        monitor.fault('discord', 'Could not register the commands yet. Hunch keeps trying', tried.error);
      return tried;
    },
    { clock, repeats: isRetryable },
  );

/** Replaces a list, but keeps the Entry Point command that Discord makes when a host switches Activities on. */
async function replaceList(
  needs: Needs,
  applicationId: string,
  guildId: string | undefined,
  list: object[],
): Promise<Outcome<unknown>> {
  const outcome = await untilAnswered(needs, writeList(applicationId, guildId, list));
  if (!outcome.failed || !hasCode(outcome, ENTRY_POINT_LEFT_OUT)) return outcome;
  const listed = await untilAnswered<APIApplicationCommand[]>(needs, readList(applicationId));
  if (listed.failed) return listed;
  const entryPoints = listed.body.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
  return untilAnswered(needs, writeList(applicationId, guildId, [...list, ...entryPoints]));
}

/**
 * Registers the commands in the server `guildId`, or else globally, and rejects if the bot is not in that server.
 * Discord keeps the commands of the last start meanwhile, so the bot does not have to wait for this.
 */
export async function registerCommands(needs: Needs, { id, installs }: Application, guildId?: string): Promise<void> {
  const { commands, monitor } = needs;
  const list = commands.map((command) => ({
    ...command.definition.toJSON(),
    // Only global commands can have install types and contexts.
    ...(guildId === undefined && { integration_types: installs, contexts: contextsOf(command, installs) }),
  }));
  const outcome = await replaceList(needs, id, guildId, list);
  if (!outcome.failed) {
    const names = list.map(({ name }) => name);
    return clearOldCommands({ ...needs, applicationId: id, names }, guildId).catch((error: unknown) =>
      monitor.caught('Could not clear the commands of earlier starts. The next start tries again', error),
    );
  }
  if (guildId !== undefined && outcome.failed !== 'rejected') throw notInServer(id);
  monitor.fault('discord', 'Discord refused the commands, and keeps those that it had', outcome.error);
}
