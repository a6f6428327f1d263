// The two requests that the bot makes before it can go online: for its application, and for the gateway's address and
// limits.
import { ApplicationFlags, ApplicationIntegrationType, RequestMethod, Routes } from 'discord.js';
import type { APIApplication, APIGatewayBotInfo } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import type { Api } from './api.ts';
import { isWorthLogging, type Failure } from './failure.ts';

export const BAD_TOKEN =
  'Discord rejected DISCORD_TOKEN: in the Developer Portal open Bot, press Reset Token, and put the new token in .env.';

/** The sentence that tells the host why the start is waiting, or undefined if the failure is reported elsewhere. */
function whyWaiting(failure: Failure): string | undefined {
  if (failure.failed === 'limited')
    return `Discord is rate limiting the login: trying again in ${Math.ceil((failure.retryMs ?? 0) / 1000)} s`;
  // A token that stays rejected stops the bot with `BAD_TOKEN`.
  if (!isWorthLogging(failure) || failure.failed === 'unauthorised') return undefined;
  return 'Discord cannot be reached: check the network, and HTTPS_PROXY and DISCORD_API_URL if they are set. Hunch keeps trying';
}

/** Repeats a request until it succeeds, since the bot cannot go online without it. The first failure is logged. */
async function askUntilAnswered<Body>(api: Api, monitor: Monitor, clock: Clock, route: `/${string}`): Promise<Body> {
  let hasSaidWhy = false;
  const outcome = await retry(
    async () => {
      const tried = await api.asBot<Body>({ method: RequestMethod.Get, route });
      const why = tried.failed && !hasSaidWhy && whyWaiting(tried);
      if (tried.failed && why) monitor.fault('discord', why, tried.error);
      hasSaidWhy ||= Boolean(why);
      return tried;
    },
    { clock, repeats: () => true },
  );
  if (outcome.failed) throw outcome.error;
  return outcome.body;
}

/** The bot's application, as it is set up in the Developer Portal. */
export interface Application {
  id: string;
  botId: string;
  /** Whether the Message Content intent is on. Asking for it when it is off makes Discord close the gateway. */
  hasMessageContent: boolean;
  /** Whether the application can be added to servers, to people's own apps, or both. */
  installs: ApplicationIntegrationType[];
  /** Whether Discord sends interactions to a URL, in which case none arrives by the gateway. */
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

export const fetchApplication = async (api: Api, monitor: Monitor, clock: Clock): Promise<Application> =>
  applicationFrom(await askUntilAnswered(api, monitor, clock, Routes.currentApplication()));

export const fetchGateway = (api: Api, monitor: Monitor, clock: Clock): Promise<APIGatewayBotInfo> =>
  askUntilAnswered(api, monitor, clock, Routes.gatewayBot());
