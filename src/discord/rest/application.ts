import { ApplicationFlags, ApplicationIntegrationType, RequestMethod, Routes } from 'discord.js';
import type { APIApplication, APIGatewayBotInfo } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import type { Api } from './api.ts';
import { isWorthLogging, type Failure } from './failure.ts';

export const BAD_TOKEN =
  'Discord rejected DISCORD_TOKEN: in the Developer Portal open Bot, press Reset Token, and put the new token in .env.';

function whyWaiting(failure: Failure): string | undefined {
  if (failure.failed === 'limited')
    return `Discord is rate limiting the login: trying again in ${Math.ceil((failure.retryMs ?? 0) / 1000)} s`;
  // A token that stays refused ends the bot, with its own sentence.
  if (!isWorthLogging(failure) || failure.failed === 'unauthorised') return undefined;
  return 'Discord cannot be reached: check the network, and HTTPS_PROXY and DISCORD_API_URL if they are set. Hunch keeps trying';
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
  hasMessageContent: boolean;
  /** Whether it can be added to servers, to people's own apps, or both. */
  installs: ApplicationIntegrationType[];
  /** Whether Discord sends interactions to a URL, and so none by the gateway. */
  hasEndpoint: boolean;
}

export function applicationFrom(described: APIApplication): Application {
  const { id, bot, flags, integration_types_config: config = {} } = described;
  const { GuildInstall, UserInstall } = ApplicationIntegrationType;
  const installs = [GuildInstall, UserInstall].filter((type) => type in config);
  const hasMessageContent =
    (flags & (ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited)) !== 0;
  return {
    id,
    botId: bot?.id ?? id,
    hasMessageContent,
    installs: installs.length > 0 ? installs : [GuildInstall],
    hasEndpoint: Boolean(described.interactions_endpoint_url),
  };
}

/** Asking for Message Content without having it closes the gateway, so this finds out first. */
export const fetchApplication = async (api: Api, monitor: Monitor, _clock: Clock): Promise<Application> =>
  applicationFrom(await askUntilAnswered(api, monitor, Routes.currentApplication()));

export const fetchGateway = (api: Api, monitor: Monitor, _clock: Clock): Promise<APIGatewayBotInfo> =>
  askUntilAnswered(api, monitor, Routes.gatewayBot());
