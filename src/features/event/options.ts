// Checks that a host can have an event in this channel, and reads its options. /event start and /event schedule share this.
import { PermissionFlagsBits } from 'discord.js';
import type { Options } from '../../discord/interactions/options.ts';
import { toReadHistory, whyBotCannotPost } from '../../discord/interactions/permissions.ts';
import type { Request } from '../../discord/interactions/request.ts';
import type { Launch } from '../../engine/origin.ts';
import { rejectionText } from '../../engine/rejections.ts';
import { whyNoGame } from '../../games/game.ts';
import { readDuration } from '../../i18n/typed/duration.ts';
import { isWordFor } from '../../i18n/typed/word-for.ts';
import { roleIn, t, type Phrase } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { eventOptions, type EventOptions } from './game/state.ts';
import { isFromHost, whyNoPing, type InChannel } from './hosts.ts';
import { eventPlugin } from './plugin.ts';

export type HostNeeds = Needs<'store' | 'rest' | 'channels' | 'roles' | 'monitor'>;

function readOptions(guildId: string, options: Options): EventOptions | { rejected: Phrase } {
  const { cooldown, higher_lower: higherLower, role, ...given } = options.values;
  const [duration, hintEvery] = [options.text('duration'), options.text('hint_every')];
  const [forever, hintsNever] = [isWordFor('forever', duration ?? ''), isWordFor('never', hintEvery ?? '')];
  const [durationMs, hintEveryMs] = [readDuration(duration ?? ''), readDuration(hintEvery ?? '')];
  if (duration !== undefined && durationMs === undefined && !forever)
    return { rejected: t('options.badDuration', { option: 'duration' }) };
  if (hintEvery !== undefined && hintEveryMs === undefined && !hintsNever)
    return { rejected: t('options.badDuration', { option: 'hint_every' }) };
  const parsed = eventOptions.safeParse({
    ...given,
    durationMs,
    forever,
    hintEveryMs,
    hintsNever,
    higherLower,
    cooldownMs: cooldown === undefined ? undefined : Number(cooldown) * 1000,
    // Asking for @everyone, which has the server's id, is the same as asking for no role.
    role: role === guildId ? undefined : role,
  });
  return parsed.success ? parsed.data : { rejected: whyNoGame(parsed.error) };
}

/** The event that a host asks for. If they cannot have it here, they are told why, and the result is undefined. */
export async function eventAskedFor(
  request: Request,
  needs: HostNeeds,
  options: Options,
): Promise<EventOptions | undefined> {
  if (!(await isFromHost(request, needs))) return undefined;
  const ping = options.text('ping');
  const obstacle =
    (await whyBotCannotPost(request, needs, toReadHistory(request))) ??
    (request.mayWrite ? undefined : rejectionText('mayNotWrite')) ??
    (ping === undefined ? undefined : whyNoPing(request, needs.roles, ping));
  const asked = obstacle === undefined ? readOptions(request.guildId, options) : { rejected: obstacle };
  if (!('rejected' in asked)) return asked;
  request.tell(asked.rejected);
  return undefined;
}

/** Adds to an event's options what is known only as it starts. A role that may no longer be pinged is left out. */
export function launchOf(
  asked: EventOptions,
  id: string,
  host: InChannel,
  { store, roles }: Needs<'store' | 'roles'>,
): Launch {
  const { ping } = asked;
  const options: EventOptions = {
    ...asked,
    ping: ping === undefined || whyNoPing(host, roles, ping) ? undefined : roleIn(host.guildId, ping).role,
    mayReact: host.botHas(PermissionFlagsBits.AddReactions),
    hostPseudonym: store.pseudonym(id, host.player),
  };
  return { game: eventPlugin, options };
}
