// The panel of /setup: each of a server's settings, with the menu or the button that changes it.
import { withMostThatFit } from '../../discord/render/markdown.ts';
import { languageOf, LANGUAGES } from '../../i18n/languages.ts';
import { clockTimeAt, UTC } from '../../platform/calendar.ts';
import type { Settings } from '../../store/queries/settings.ts';
import type { Button, Card, Menu } from '../../view/card.ts';
import { DIVIDER, roleIn, t, timeOfDayText, type Line } from '../../view/text.ts';
import { EARLIEST_HOUR, recapHourOf } from '../daily/recap/plan.ts';
import type { Needs } from '../services.ts';
import { MAX_LISTED } from './changes.ts';
import { listed, type GameChannels } from './channel-rules.ts';
import { whereGamesAre } from './game-channels.ts';
import { warningsFor, type ServerSetup } from './warnings.ts';

/** The value of the language menu's first entry, which leaves each game in its starter's language. */
export const NO_LANGUAGE = 'none';

const hourText = (hour: number): string => timeOfDayText(60 * hour);

const zoneButton = ({ zone }: Settings, now: number): Button => ({
  label: t('button.change'),
  action: ['setup-ask-zone'],
  tone: zone === null ? 'primary' : undefined,
  beside: [t('setup.zone', { zone: { code: zone ?? UTC }, time: clockTimeAt(now, zone ?? UTC) })],
});

function gameMenus(server: GameChannels): Menu[] {
  const choice = { of: 'channelsAndCategories', max: MAX_LISTED } as const;
  const above = [DIVIDER, t('setup.games', { where: whereGamesAre(server) })];
  return [
    { ...choice, above, action: ['setup-allow'], label: t('setup.menu.allow'), chosen: listed(server, true) },
    {
      ...choice,
      above: [{ small: t('setup.games.never') }],
      action: ['setup-disallow'],
      label: t('setup.menu.disallow'),
      chosen: listed(server, false),
    },
  ];
}

/** `channel` is the recap's, unless it is off or has been deleted. */
function recapMenus(settings: Settings, channel?: string): Menu[] {
  const hour = recapHourOf(settings);
  const line =
    channel === undefined ? t('setup.recap.off') : t('setup.recap.on', { channel: { channel }, time: hourText(hour) });
  const hours = Array.from({ length: 24 - EARLIEST_HOUR }, (_, index) => EARLIEST_HOUR + index);
  const hourMenu = {
    action: ['setup-hour'],
    label: t('setup.menu.hour'),
    options: hours.map((one) => ({ label: hourText(one), value: String(one), isChosen: one === hour })),
  };
  const chosen = channel === undefined ? [] : [channel];
  return [
    {
      above: [DIVIDER, line],
      action: ['setup-recap'],
      label: t('setup.menu.recap'),
      of: 'textChannels',
      chosen,
      max: 1,
    },
    ...(channel === undefined ? [] : [hourMenu]),
  ];
}

function roleMenu(setting: 'champion' | 'hosts', guildId: string, roleId?: string): Menu {
  const line =
    roleId === undefined ? t(`setup.noRole.${setting}`) : t(`setup.role.${setting}`, { role: roleIn(guildId, roleId) });
  const chosen = roleId === undefined ? [] : [roleId];
  return {
    above: [DIVIDER, line],
    action: [`setup-${setting}`],
    label: t(`setup.menu.${setting}`),
    of: 'roles',
    chosen,
    max: 1,
  };
}

const languageMenu = ({ language }: Settings): Menu => ({
  above: [
    DIVIDER,
    language === null ? t('setup.language.none') : t('setup.language.chosen', { language: languageOf(language).name }),
  ],
  action: ['setup-language'],
  label: t('setup.menu.language'),
  options: [
    { label: t('setup.language.starters'), value: NO_LANGUAGE, isChosen: language === null },
    ...LANGUAGES.map(({ name, code }) => ({ label: name, value: code, isChosen: code === language })),
  ],
});

/** `outcome` says what has come of a change, and `language` is the reader's. */
export function panelCard(
  needs: Needs<'channels' | 'roles' | 'clock'>,
  server: ServerSetup,
  outcome: Line | undefined,
  language: string,
): Card {
  const { settings, gameChannels } = server;
  const { guild_id, recap_channel } = settings;
  const existingRole = (id: string | null): string | undefined =>
    id !== null && needs.roles.get(guild_id, id) ? id : undefined;
  const menus = [
    ...gameMenus(gameChannels),
    ...recapMenus(
      settings,
      recap_channel === null || needs.channels.isGone(guild_id, recap_channel) ? undefined : recap_channel,
    ),
    roleMenu('champion', guild_id, existingRole(settings.champion_role)),
    roleMenu('hosts', guild_id, existingRole(settings.host_role)),
    languageMenu(settings),
  ];
  const buttons = [
    zoneButton(settings, needs.clock.now()),
    ...(gameChannels.rules.size > 0 ? [{ label: t('button.allowEverywhere'), action: ['setup-everywhere'] }] : []),
  ];
  const warnings = warningsFor(needs, server);
  return withMostThatFit(warnings.length, language, (count) => ({
    accent: 'blurple',
    title: [t('setup.title')],
    lines: [
      ...(outcome ? [outcome] : []),
      ...warnings.slice(0, count),
      ...(count < warnings.length ? [t('setup.lacksMore')] : []),
      DIVIDER,
    ],
    menus,
    buttons,
  }));
}
