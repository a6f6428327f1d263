// The application's switches in the Developer Portal, and what Discord says of the bot.
import { ApplicationIntegrationType, type APIGatewaySessionStartLimit } from 'discord.js';
import { ENDPOINT_SET, NO_MESSAGE_CONTENT, NO_USER_INSTALL } from '../advice.ts';
import type { Application } from '../../discord/rest/application.ts';
import { NOTABLE_MS } from '../../discord/clock.ts';
import { loginWaitMs, SPARE } from '../../discord/gateway/logins.ts';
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
  return limit.remaining > SPARE ? warn(text) : fail(text);
}

/** `date` is the header of an answer that took `ms`, and came at `now`. It counts whole seconds. */
export function checkClock(date: string | null, ms: number, now: number): Finding {
  const leadMs = now - ms / 2 - (Date.parse(date ?? '') + 500);
  if (Number.isNaN(leadMs)) return skip("Discord's answer had no date.");
  if (Math.abs(leadMs) < NOTABLE_MS) return ok(`Within ${Math.ceil((Math.abs(leadMs) + 500) / 1000)} s of Discord's.`);
  const gap = `${Math.round(Math.abs(leadMs) / 1000)} s ${leadMs > 0 ? 'ahead of' : 'behind'}`;
  return warn(`This machine's clock is ${gap} Discord's. Games go by Discord's, but do switch on time sync.`);
}
