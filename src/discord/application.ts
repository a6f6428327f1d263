import { ApplicationFlags, ApplicationIntegrationType, RequestMethod, Routes } from 'discord.js';
import type { APIApplication, APIGatewayBotInfo } from 'discord.js';
import { HostError } from '../host-error.ts';
import type { Monitor } from '../monitor.ts';
import { retry } from '../retry.ts';
import { contextsOf } from './access.ts';
import type { Api } from './api.ts';
import type { Command } from './command.ts';
import { hasNoAnswer, isWorthLogging, type Failure } from './failure.ts';
import { inviteLink } from './permissions.ts';
import { callAsBot, type Transport } from './transport.ts';

export const BAD_TOKEN =
  'Discord rejected DISCORD_TOKEN: in the Developer Portal open Bot, press Reset Token, and put the new token in .env.';

function whyWaiting(failure: Failure): string | undefined {
  if (failure.failed === 'limited')
    return `Discord is rate limiting the login: trying again in ${Math.ceil((failure.retryMs ?? 0) / 1000)} s`;
  // A token that stays refused ends the bot, with its own sentence.
  if (!isWorthLogging(failure) || failure.failed === 'unauthorised') return undefined;
  return 'Discord cannot be reached: check the network, and DISCORD_API_URL if it is set. Hunch keeps trying';
}

/** The bot cannot go online without the answer, so this waits for it, and tells the host once why. */
async function askUntilAnswered<Body>(api: Api, monitor: Monitor, route: `/${string}`): Promise<Body> {
  let hasSaidWhy = false;
  const outcome = await retry(
    async () => {
      const tried = await api.asBot<Body>({ method: RequestMethod.Get, route });
      const why = tried.failed && !hasSaidWhy && whyWaiting(tried);
      if (tried.failed && why) monitor.fault('discord', why, tried.error);
      hasSaidWhy ||= Boolean(why);
      return tried;
    },
    { repeats: () => true },
  );
  if (outcome.failed) throw outcome.error;
  return outcome.body;
}

export interface Application {
  id: string;
  botId: string;
  hearsTyping: boolean;
  /** Whether it can be added to servers, to people's own apps, or both. */
  installs: ApplicationIntegrationType[];
}

/** Asking for Message Content without having it closes the gateway, so this finds out first. */
export async function fetchApplication(api: Api, monitor: Monitor): Promise<Application> {
  const described = await askUntilAnswered<APIApplication>(api, monitor, Routes.currentApplication());
  const { id, bot, flags, integration_types_config: config = {} } = described;
  const { GuildInstall, UserInstall } = ApplicationIntegrationType;
  const installs = [GuildInstall, UserInstall].filter((type) => type in config);
  const hearsTyping =
    (flags & (ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited)) !== 0;
  return { id, botId: bot?.id ?? id, hearsTyping, installs: installs.length > 0 ? installs : [GuildInstall] };
}

export const fetchGateway = (api: Api, monitor: Monitor): Promise<APIGatewayBotInfo> =>
  askUntilAnswered(api, monitor, Routes.gatewayBot());

/** Discord keeps the commands of the last start meanwhile, so nothing needs to wait for this. */
export async function registerCommands(
  transport: Transport,
  { installs }: Application,
  commands: Command[],
  guildId?: string,
): Promise<void> {
  const { applicationId, monitor } = transport;
  const call =
    guildId === undefined
      ? {
          route: Routes.applicationCommands(applicationId),
          body: commands.map((command) => ({
            ...command.definition.toJSON(),
            integration_types: installs,
            contexts: contextsOf(command, installs),
          })),
        }
      : // Install types and contexts are for global commands only.
        {
          route: Routes.applicationGuildCommands(applicationId, guildId),
          body: commands.map(({ definition }) => definition.toJSON()),
        };
  const outcome = await retry(
    async (failures) => {
      const tried = await callAsBot(transport, { urgency: 'reply', by: '' }, { ...call, method: RequestMethod.Put });
      if (tried.failed && tried.failed !== 'held' && hasNoAnswer(tried) && failures === 0)
        monitor.fault('discord', 'Could not register the commands yet. Hunch keeps trying', tried.error);
      return tried;
    },
    { repeats: hasNoAnswer },
  );
  if (!outcome.failed) return;
  if (guildId !== undefined && outcome.failed !== 'rejected') {
    throw new HostError(
      `The bot is not in the server that DISCORD_GUILD_ID names: correct the id, or invite it with ${inviteLink(applicationId)}`,
    );
  }
  monitor.fault('discord', 'Discord refused the commands, and keeps those that it had', outcome.error);
}
