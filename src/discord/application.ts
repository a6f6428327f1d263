import { ApplicationFlags, RequestMethod, Routes, type APIApplication, type APIGatewayBotInfo } from 'discord.js';
import { describeError, HostError } from '../host-error.ts';
import { contextsOf } from './access.ts';
import type { Api, Failure } from './api.ts';
import type { Command } from './command.ts';
import { inviteLink } from './permissions.ts';
import { callAsBot, retry, type Transport } from './transport.ts';

export const BAD_TOKEN =
  'Discord rejected DISCORD_TOKEN: in the Developer Portal open Bot, press Reset Token, and put the new token in .env.';

const causeOf = (failure: Failure): string =>
  failure.failed === 'limited' ? 'rate limited' : describeError(failure.error);

async function askAtStart<Body>(api: Api, route: `/${string}`): Promise<Body> {
  const outcome = await retry(() => api.asBot<Body>({ method: RequestMethod.Get, route }));
  if (!outcome.failed) return outcome.body;
  if (outcome.failed === 'rejected' && outcome.error.status === 401) throw new HostError(BAD_TOKEN);
  throw new HostError(
    `Discord cannot be reached (${causeOf(outcome)}): check the network, and DISCORD_API_URL if it is set.`,
  );
}

export interface Application {
  id: string;
  botId: string;
  hearsTyping: boolean;
}

/** Asking for Message Content without having it closes the gateway, so this finds out first. */
export async function fetchApplication(api: Api): Promise<Application> {
  const { id, bot, flags } = await askAtStart<APIApplication>(api, Routes.currentApplication());
  const hearsTyping =
    (flags & (ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited)) !== 0;
  return { id, botId: bot?.id ?? id, hearsTyping };
}

export const recommendedShards = async (api: Api): Promise<number> =>
  (await askAtStart<APIGatewayBotInfo>(api, Routes.gatewayBot())).shards;

export async function registerCommands(transport: Transport, commands: Command[], guildId?: string): Promise<void> {
  const { applicationId } = transport;
  const call =
    guildId === undefined
      ? {
          route: Routes.applicationCommands(applicationId),
          body: commands.map((command) => ({ ...command.definition.toJSON(), contexts: contextsOf(command) })),
        }
      : // Contexts are for global commands only.
        {
          route: Routes.applicationGuildCommands(applicationId, guildId),
          body: commands.map(({ definition }) => definition.toJSON()),
        };
  const outcome = await retry(() => callAsBot(transport, 'reply', { ...call, method: RequestMethod.Put }));
  if (!outcome.failed) return;
  if (
    guildId !== undefined &&
    (outcome.failed === 'blocked' || (outcome.failed === 'rejected' && outcome.error.status === 404))
  ) {
    throw new HostError(
      `The bot is not in the server that DISCORD_GUILD_ID names: correct the id, or invite it with ${inviteLink(applicationId)}`,
    );
  }
  // Discord keeps the commands of the last start, so the games can go on.
  transport.monitor.fault(
    'discord',
    'Could not register the commands; restart to try again',
    new Error(causeOf(outcome)),
  );
}
