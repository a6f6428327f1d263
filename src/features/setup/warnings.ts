// The warnings on the panel of /setup. Each says why a setting cannot work, and what the owner can do about it.
import { forGamesIn, permissionNames } from '../../discord/interactions/permissions.ts';
import type { Settings } from '../../store/queries/settings.ts';
import { t, type Line } from '../../view/text.ts';
import type { Grant } from '../champion/grants.ts';
import { whyUnfit } from '../champion/role-rules.ts';
import { RECAP_PERMISSIONS } from '../daily/recap/worker.ts';
import type { Needs } from '../services.ts';
import { listed, type GameChannels } from './channel-rules.ts';
import { channelList } from './game-channels.ts';

/** Everything that the panel shows of a server. */
export interface ServerSetup {
  settings: Settings;
  gameChannels: GameChannels;
  grants: Grant[];
}

/** The permissions that the bot lacks, with one line for all the channels in which it lacks the same ones. */
function permissionWarnings({ channels: cache }: Needs<'channels'>, { settings, gameChannels }: ServerSetup): Line[] {
  const { recap_channel: recapChannel } = settings;
  const required = new Map<string, bigint[]>(recapChannel === null ? [] : [[recapChannel, RECAP_PERMISSIONS]]);
  for (const channel of listed(gameChannels, true)) required.set(channel, forGamesIn(cache.typeOf(channel)));
  // The key is the list of missing permissions.
  const lacking = new Map<string, { missing: bigint[]; channels: string[] }>();
  for (const [channel, permissions] of required) {
    const missing = cache.lacks(channel, permissions) ?? [];
    const { channels = [] } = lacking.get(missing.join()) ?? {};
    if (missing.length > 0) lacking.set(missing.join(), { missing, channels: [...channels, channel] });
  }
  return [...lacking.values()].map(({ missing, channels }) =>
    t('setup.lacks', { channels: channelList(channels), permissions: permissionNames(missing) }),
  );
}

/** Why the bot cannot give or take the champion's role, or an earlier one that has yet to be taken back. */
function roleWarnings({ roles }: Needs<'roles'>, { settings, grants }: ServerSetup): Line[] {
  const { guild_id, champion_role } = settings;
  const unfit = champion_role === null ? undefined : whyUnfit(roles, settings, champion_role);
  if (unfit) return [['⚠️ ', unfit]];
  return [...new Set([champion_role, ...grants.map(({ role_id }) => role_id)])].flatMap((role) => {
    if (role === null || !roles.get(guild_id, role)) return [];
    const isRefused = grants.some(({ role_id, is_refused }) => role_id === role && is_refused);
    const obstacle = roles.obstacleTo(guild_id, role) ?? (isRefused ? 'refused' : undefined);
    return obstacle ? [t(`champion.cure.${obstacle}`, { role: { role } })] : [];
  });
}

export function warningsFor(needs: Needs<'channels' | 'roles'>, server: ServerSetup): Line[] {
  const { guild_id, recap_channel } = server.settings;
  const hasLostRecap = recap_channel !== null && needs.channels.isGone(guild_id, recap_channel);
  return [
    ...(hasLostRecap ? [t('setup.recap.gone')] : []),
    ...roleWarnings(needs, server),
    ...permissionWarnings(needs, server),
  ];
}
