// Handles /setup and its panel. Each request makes its change, if it has one, and then shows the panel.
import type { APIApplicationCommandOptionChoice } from 'discord.js';
import { MAX_SUGGESTIONS } from '../../discord/interactions/command.ts';
import type { Options } from '../../discord/interactions/options.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { readTimeZone, zonesMatching } from '../../i18n/typed/time-zone.ts';
import { clockTimeAt } from '../../platform/calendar.ts';
import { wakeJobs } from '../../store/queries/jobs.ts';
import { settingsOf } from '../../store/queries/settings.ts';
import type { Sql } from '../../store/tables.ts';
import { anyOf, t } from '../../view/text.ts';
import { grantsIn, ROLE_JOB } from '../champion/grants.ts';
import { planComingRecaps, RECAP_JOB } from '../daily/recap/plan.ts';
import { TITLE_JOB } from '../daily/titles.ts';
import type { Needs } from '../services.ts';
import { withStore } from '../with-store.ts';
import { setChampionRole, setChannel, setHostRole, setLanguage, setZone } from './changes.ts';
import { switchRecapOff, switchRecapOn, type Change } from './changes.ts';
import { gameChannelsOf } from './game-channels.ts';
import { panelCard } from './panel.ts';
import type { ServerSetup } from './warnings.ts';

/** How many zones are offered for a name that fits no single one. */
const MAX_ZONES_OFFERED = 3;

type SetupNeeds = Needs<'store' | 'channels' | 'roles' | 'languages' | 'scheduler' | 'clock' | 'monitor'>;

const readServer = async (db: Sql, needs: SetupNeeds, guildId: string): Promise<ServerSetup> => ({
  settings: await settingsOf(db, guildId),
  gameChannels: await gameChannelsOf(db, needs, guildId),
  grants: await grantsIn(db, guildId),
});

/** Makes the `change`, if there is one, and shows the panel with its outcome. */
export async function showPanel(request: Request, needs: SetupNeeds, change?: Change): Promise<void> {
  const { guildId, language, reply } = request;
  const { store, channels, roles, clock } = needs;
  if (reply.source) reply.deferAs('update');
  const saved = await withStore(request, needs, () =>
    store.write(async (db) => {
      const now = clock.now();
      const outcome = await change?.({ ...(await readServer(db, needs, guildId)), db, request, channels, roles, now });
      // A job's time may have changed, or the owner may have just given a permission that it was waiting for.
      await wakeJobs(db, guildId, [RECAP_JOB, TITLE_JOB, ROLE_JOB], now);
      const server = await readServer(db, needs, guildId);
      if (server.settings.recap_channel !== null) await planComingRecaps(db, server.settings, now);
      return { outcome, server };
    }),
  );
  if (!saved) return;
  needs.languages.noteServer(guildId, saved.server.settings.language ?? undefined);
  needs.scheduler.check();
  const card = panelCard(needs, saved.server, saved.outcome, language);
  await (reply.source ? reply.updateSource(card) : reply.show(card, 'ephemeral'));
}

/** Sets the zone that `typed` names, or says which ones it may mean. */
export async function chooseZone(request: Request, needs: SetupNeeds, typed: string): Promise<void> {
  const zone = readTimeZone(typed);
  if (zone !== undefined) return showPanel(request, needs, setZone(zone));
  const offered = zonesMatching(typed, MAX_ZONES_OFFERED).map((match) => ({ code: match.zone }));
  request.tell(
    t('setup.zoneUnknown', { name: { typed } }),
    offered.length > 0 ? t('setup.zoneGuesses', { zones: anyOf(offered) }) : t('setup.zoneExample'),
  );
}

export const askForZone = ({ reply }: Request): void =>
  reply.askInModal(['setup-zone'], t('setup.zone.title'), {
    id: 0,
    label: t('setup.zone.ask'),
    detail: t('setup.zoneExample'),
  });

/** Each suggestion shows the time in its zone, by which an owner can tell the right one. */
export function suggestZones({ clock }: Needs<'clock'>, typed = ''): APIApplicationCommandOptionChoice[] {
  const matches = zonesMatching(typed, MAX_SUGGESTIONS);
  return matches.map(({ zone, place }) => ({
    name: `${place}, ${clockTimeAt(clock.now(), zone)} (${zone})`,
    value: zone,
  }));
}

/** The change that a subcommand asks for. The recap and the roles are switched off only by `off:True`. */
function changeIn(options: Options): Change | undefined {
  const [channel, role] = [options.text('channel'), options.text('role')];
  const { hour, off } = options.values;
  switch (options.subcommand) {
    case 'allow':
    case 'disallow':
      return setChannel(channel ?? '', options.subcommand === 'allow');
    case 'language':
      return setLanguage(options.text('language'));
    case 'daily':
      return off ? switchRecapOff : switchRecapOn(channel, hour === undefined ? undefined : Number(hour));
    case 'hosts':
      return off || role ? setHostRole(role) : undefined;
    case 'champion':
      return off || role ? setChampionRole(role) : undefined;
    default:
      return undefined;
  }
}

export async function setUp(request: Request, needs: SetupNeeds, options: Options): Promise<void> {
  if (options.subcommand === 'timezone') return chooseZone(request, needs, options.text('zone') ?? '');
  if (options.values.off && Object.keys(options.values).length > 1) return request.tell(t('setup.offAlone'));
  return showPanel(request, needs, changeIn(options));
}
