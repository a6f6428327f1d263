// Checks the application's settings in the Developer Portal, the logins that it has left, and the host's clock.
import { ApplicationIntegrationType, type APIGatewaySessionStartLimit } from 'discord.js';
import { ENDPOINT_SET, NO_MESSAGE_CONTENT, NO_USER_INSTALL } from '../advice.ts';
import type { Application } from '../../discord/rest/application.ts';
import { describeSkew, NOTABLE_SKEW_MS } from '../../discord/clock.ts';
import { loginWaitMs, RESERVED_LOGINS } from '../../discord/gateway/logins.ts';
import { fail, ok, skip, warn, type Finding } from './finding.ts';

export const checkMessageContent = ({ hasMessageContent }: Application): Finding =>
  hasMessageContent ? ok('On, so players can just type.') : warn(NO_MESSAGE_CONTENT);

export function checkInstalls({ installs }: Application): Finding {
  if (!installs.includes(ApplicationIntegrationType.GuildInstall)) {
    return warn(
      'Guild install is off, so no server can invite the bot. Open your application in the Developer Portal, tick Installation > Guild Install, and restart.',
    );
  }
  return installs.includes(ApplicationIntegrationType.UserInstall)
    ? ok("It can be added to servers and to people's own apps.")
    : warn(NO_USER_INSTALL);
}

export const checkEndpoint = ({ hasEndpoint }: Application): Finding =>
  hasEndpoint ? fail(ENDPOINT_SET) : ok('None is set, so commands reach the bot.');

export function checkLogins(limit: APIGatewaySessionStartLimit): Finding {
  const left = `${limit.remaining} of the day's ${limit.total} are left`;
  const waitMs = loginWaitMs(limit);
  if (waitMs === 0) return ok(`${left}.`);
  const text = `${left}, so a start waits ${Math.ceil(waitMs / 1000)} s. Stop whatever restarts the bot in a loop. All are back in ${Math.ceil(limit.reset_after / 60_000)} min.`;
  return limit.remaining > RESERVED_LOGINS ? warn(text) : fail(text);
}

/** `date` is the `Date` header, in whole seconds, of a response that took `ms` and arrived at the host's time `now`. */
export function checkClock(date: string | null, ms: number, now: number): Finding {
  const skewMs = now - ms / 2 - (Date.parse(date ?? '') + 500);
  if (Number.isNaN(skewMs)) return skip("Discord's answer had no date.");
  if (Math.abs(skewMs) < NOTABLE_SKEW_MS)
    return ok(`Within ${Math.ceil((Math.abs(skewMs) + 500) / 1000)} s of Discord's.`);
  return warn(`${describeSkew(skewMs)}.`);
}
