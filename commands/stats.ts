import { PermissionFlagsBits } from 'discord.js';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { described, slashCommand } from '../src/discord/interactions/definition.ts';
import { FORCED_EPHEMERAL, invitation, missingPermissions } from '../src/discord/interactions/permissions.ts';
import { isWithBotAlone, type Request } from '../src/discord/interactions/request.ts';
import type { Visibility } from '../src/engine/placement.ts';
import { statsOf } from '../src/features/stats/card.ts';
import { queuedReport } from '../src/features/with-store.ts';
import type { Whose } from '../src/store/queries/results.ts';
import type { Attachment, Button, Card } from '../src/view/card.ts';
import type { ChartData } from '../src/view/chart/chart-data.ts';
import { paintChart } from '../src/view/chart/painter.ts';
import { t, type Phrase } from '../src/view/text.ts';

const SHARE: Button = { label: t('button.share'), action: ['stats-share'] };

/** Never fails, since the figures are worth showing without their chart. */
async function chartFor(
  request: Request,
  app: App,
  data: ChartData | undefined,
  language: string,
): Promise<{ picture?: Attachment; whyNot?: Phrase }> {
  if (!data) return {};
  const whyNot = missingPermissions(request, [PermissionFlagsBits.AttachFiles]);
  if (whyNot !== undefined) return { whyNot };
  try {
    const picture = await paintChart(data, request.player, language);
    return picture ? { picture } : { whyNot: t('stats.chartBusy') };
  } catch (error) {
    app.monitor.fault('internal', 'Could not draw a chart', error);
    return { whyNot: t('stats.chartFailed') };
  }
}

async function showStats(
  request: Request,
  app: App,
  whose: Whose,
  to: Visibility,
  buttons: Button[] = [],
): Promise<void> {
  request.reply.deferAs(to);
  const named = whose.player_id;
  const report = await queuedReport(request, app, async () => {
    const nameOf = await app.store.read((db) => app.names.lookUp(db, request.guildId, [named]));
    const player = { named, name: nameOf(named) };
    return { player, stats: await statsOf(app.store, whose, player, app.now()) };
  });
  if (!report) return;
  if (!report.stats) {
    const none = named === request.player ? t('stats.noneOwn') : t('stats.none', { player: report.player });
    return request.tell([none, ' ', t('stats.tryOne')]);
  }
  const card = { ...report.stats.card, buttons };
  const withoutChart = (why: Phrase): Card => ({
    ...card,
    lines: [...card.lines, { small: t('stats.noChart', { why }) }],
  });
  const language = to === 'ephemeral' ? request.language : request.publicLanguage;
  const { picture, whyNot } = await chartFor(request, app, report.stats.chart, language);
  if (picture) await request.reply.upload(card, to, picture, withoutChart(t('stats.chartRefused')));
  else await request.reply.show(whyNot === undefined ? card : withoutChart(whyNot), to);
}

export default {
  definition: slashCommand('stats', t('command.stats')).addUserOption((option) =>
    described(option, 'player', t('command.stats.player')),
  ),
  where: 'anywhere',
  who: 'everyone',

  // A player's own stats include DMs and other servers, so only that player may show them to a channel.
  run(request, options, app) {
    const player_id = options.text('player') ?? request.player;
    if (player_id === request.player) {
      const mayShare = request.mayWrite && !request.reply.isForcedEphemeral && !isWithBotAlone(request);
      return showStats(request, app, { player_id }, 'ephemeral', mayShare ? [SHARE] : []);
    }
    if (request.place === 'dm' || request.isUserInstall)
      return request.tell([t('stats.othersInServers'), ' ', invitation(request)]);
    return showStats(request, app, { player_id, guild_id: request.guildId }, request.mayWrite ? 'public' : 'ephemeral');
  },

  actions: {
    'stats-share'(request, _args, app) {
      if (!request.mayWrite) return request.conclude('mayNotWrite');
      if (request.reply.isForcedEphemeral) return request.tell(FORCED_EPHEMERAL);
      return showStats(request, app, { player_id: request.player }, 'public');
    },
  },
} satisfies Command;
