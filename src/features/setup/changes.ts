// The changes that /setup can make, whether by a subcommand or from its panel.
import type { Request } from '../../discord/interactions/request.ts';
import { CHANNEL_TYPES } from '../../discord/render/menu.ts';
import { UTC } from '../../platform/calendar.ts';
import { changeSettings, type Settings } from '../../store/queries/settings.ts';
import type { Sql } from '../../store/tables.ts';
import { t, type Line } from '../../view/text.ts';
import { takeRolesBack } from '../champion/grants.ts';
import { whyUnfit } from '../champion/role-rules.ts';
import { bridgeDays } from '../daily/server-streak.ts';
import { moveSchedulesTo } from '../event/schedule/schedules.ts';
import type { Needs } from '../services.ts';
import { listed, withChannel, withList, type GameChannels } from './channel-rules.ts';
import { saveChannelRules } from './queries.ts';

/** The most channels and categories that can have a rule. No more fit one of Discord's menus, or the panel's text. */
export const MAX_LISTED = 25;

/** What a change works with. `settings` and `gameChannels` are as they were before it. */
interface ChangeContext extends Needs<'channels' | 'roles'> {
  db: Sql;
  request: Request;
  settings: Settings;
  gameChannels: GameChannels;
  now: number;
}

/** Makes a change, and returns the line that says what has come of it. */
export type Change = (context: ChangeContext) => Promise<Line>;

const SAVED = t('setup.saved');

async function saveRules({ db }: ChangeContext, after: GameChannels, confirmation: Line): Promise<Line> {
  if (listed(after, true).length + listed(after, false).length > MAX_LISTED)
    return t('setup.full', { most: MAX_LISTED });
  await saveChannelRules(db, after.guildId, after.rules);
  return confirmation;
}

export const setChannel =
  (channel: string, isAllowed: boolean): Change =>
  (context) =>
    saveRules(
      context,
      withChannel(context.gameChannels, channel, isAllowed),
      isAllowed ? t('setup.allowed', { channel: { channel } }) : t('setup.disallowed', { channel: { channel } }),
    );

export const setChannelList =
  (ids: string[], isAllowed: boolean): Change =>
  (context) =>
    saveRules(context, withList(context.gameChannels, ids, isAllowed), SAVED);

export const allowEverywhere: Change = (context) =>
  saveRules(context, { ...context.gameChannels, rules: new Map() }, SAVED);

export const setLanguage =
  (language?: string): Change =>
  async ({ db, request }) => {
    await changeSettings(db, request.guildId, { language: language ?? null });
    return t('setup.languageChanged');
  };

export const setZone =
  (zone: string): Change =>
  async ({ db, settings: { guild_id, zone: before }, now }) => {
    await changeSettings(db, guild_id, { zone });
    await bridgeDays(db, guild_id, { from: before ?? UTC, to: zone }, now);
    await moveSchedulesTo(db, guild_id, zone, now);
    return t('setup.zoneChanged');
  };

/** Without a `given` channel, the recap keeps the one that it has. If it has none, it gets the request's channel. */
export const switchRecapOn =
  (given?: string, hour?: number): Change =>
  async ({ db, request, settings, channels }) => {
    const { guildId, channelId, language } = request;
    const current = settings.recap_channel;
    const channel = given ?? (current === null || channels.isGone(guildId, current) ? channelId : current);
    if (!CHANNEL_TYPES.textChannels.some((type) => type === channels.typeOf(channel))) return t('setup.recapWhere');
    await changeSettings(db, guildId, {
      recap_channel: channel,
      recap_language: language,
      recap_hour: hour ?? settings.recap_hour,
    });
    return t('setup.recapOn', { channel: { channel } });
  };

export const switchRecapOff: Change = async ({ db, request }) => {
  await changeSettings(db, request.guildId, { recap_channel: null });
  return t('setup.recapOff');
};

export const setRecapHour =
  (hour: number): Change =>
  async ({ db, request }) => {
    await changeSettings(db, request.guildId, { recap_hour: hour });
    return SAVED;
  };

export const setHostRole =
  (role?: string): Change =>
  async ({ db, settings }) => {
    if (role === settings.champion_role) return ['⚠️ ', t('champion.unfit.hosts', { role: { role } })];
    await changeSettings(db, settings.guild_id, { host_role: role ?? null });
    return SAVED;
  };

/**
 * Why this member may not make the role the champion's. They must be allowed to assign it themselves, or they could use
 * the bot to get around Discord's order of roles.
 */
function whyNotForChampion({ request, settings, roles }: ChangeContext, role: string): Line | undefined {
  const unfit = whyUnfit(roles, settings, role);
  if (unfit) return ['⚠️ ', unfit];
  const obstacle = roles.obstacleTo(request.guildId, role, { id: request.player, roles: request.roles });
  return obstacle && t(`champion.you.${obstacle}`, { role: { role } });
}

export const setChampionRole =
  (role?: string): Change =>
  async (context) => {
    const { db, settings, now } = context;
    const rejection = role === undefined ? undefined : whyNotForChampion(context, role);
    if (rejection) return rejection;
    if (role !== settings.champion_role) await takeRolesBack(db, { guild_id: settings.guild_id }, now);
    await changeSettings(db, settings.guild_id, { champion_role: role ?? null });
    return role === undefined ? t('setup.championOff') : t('setup.championOn', { role: { role } });
  };
