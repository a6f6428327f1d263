import { ApplicationCommandType, RequestMethod, type APIApplicationCommand } from 'discord.js';
import { HostError } from '../../platform/host-error.ts';
import { retry } from '../../platform/retry.ts';
import { contextsOf } from '../interactions/access.ts';
import { inviteLink } from '../interactions/permissions.ts';
import type { Call, Outcome } from '../rest/api.ts';
import type { Application } from '../rest/application.ts';
import { ENTRY_POINT_LEFT_OUT, hasCode, hasNoAnswer } from '../rest/failure.ts';
import { callAsBot } from '../rest/rest.ts';
import { listRoute, readList } from './command-lists.ts';
import { clearOldCommands, type Registrar } from './old-commands.ts';

export const notInServer = (applicationId: string): HostError =>
  new HostError(
    `The bot is not in the server that DISCORD_GUILD_ID names: correct the id, or invite it with ${inviteLink(applicationId)}`,
  );

const untilAnswered = <Body>(transport: Registrar, call: Call): Promise<Outcome<Body>> =>
  retry(
    async (failures) => {
      const tried = await callAsBot<Body>(transport.rest, { priority: 'reply', by: '' }, call);
      if (tried.failed && tried.failed !== 'held' && hasNoAnswer(tried) && failures === 0)
        transport.monitor.fault('discord', 'Could not register the commands yet. Hunch keeps trying', tried.error);
      return tried;
    },
    { repeats: hasNoAnswer },
  );

async function putList(transport: Registrar, list: object[], guildId?: string): Promise<Outcome<unknown>> {
  const put = { method: RequestMethod.Put, route: listRoute(transport.applicationId, guildId) };
  const outcome = await untilAnswered(transport, { ...put, body: list });
  if (!outcome.failed || !hasCode(outcome, ENTRY_POINT_LEFT_OUT)) return outcome;
  // Switching Activities on makes that command. It is the host's, so it stays.
  const listed = await untilAnswered<APIApplicationCommand[]>(transport, readList(transport.applicationId));
  if (listed.failed) return listed;
  const entryPoints = listed.body.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
  return untilAnswered(transport, { ...put, body: [...list, ...entryPoints] });
}

/** Discord keeps the commands of the last start meanwhile, so nothing needs to wait for this. */
export async function registerCommands(app: Registrar, { id, installs }: Application, guildId?: string): Promise<void> {
  const { monitor } = app;
  const list = app.commands.map((command) => ({
    ...command.definition.toJSON(),
    // Install types and contexts are for global commands only.
    ...(guildId === undefined && { integration_types: installs, contexts: contextsOf(command, installs) }),
  }));
  const outcome = await putList(app, list, guildId);
  if (!outcome.failed) {
    return clearOldCommands(app, guildId).catch((error: unknown) =>
      monitor.caught('Could not clear the commands of earlier starts. The next start tries again', error),
    );
  }
  if (guildId !== undefined && outcome.failed !== 'rejected') throw notInServer(id);
  monitor.fault('discord', 'Discord refused the commands, and keeps those that it had', outcome.error);
}
