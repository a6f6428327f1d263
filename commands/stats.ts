import { PermissionFlagsBits } from 'discord.js';
import { say, type Attachment, type Button, type Card, type Phrase } from '../src/view/card.ts';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { described, slashCommand } from '../src/discord/interactions/definition.ts';
import { invitation, missingPermissions, MUTED } from '../src/discord/interactions/permissions.ts';
import { isWithBotAlone, type Request } from '../src/discord/interactions/request.ts';
import { queuedReport } from '../src/features/with-store.ts';
import type { ChartData } from '../src/view/chart/chart-data.ts';
import { paintChart } from '../src/view/chart/painter.ts';
import { statsOf } from '../src/features/stats/card.ts';
import type { Whose } from '../src/store/queries/results.ts';

const SHARE: Button = { label: say('button.share'), action: ['stats-share'] };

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
    return picture ? { picture } : { whyNot: say('stats.chartBusy') };
  } catch (error) {
    app.monitor.fault('internal', 'Could not draw a chart', error);
    return { whyNot: say('stats.chartFailed') };
  }
}

async function showStats(
  request: Request,
  app: App,
  whose: Whose,
  to: 'channel' | 'player',
  buttons: Button[] = [],
): Promise<void> {
  request.reply.expectIn(to);
  const named = whose.player_id;
  const report = await queuedReport(request, app, async () => {
    const nameOf = await app.store.read((db) => app.names.lookUp(db, request.guildId, [named]));
    const player = { named, name: nameOf(named) };
    return { player, stats: await statsOf(app.store, whose, player, app.now()) };
  });
  if (!report) return;
  if (!report.stats) {
    const none = named === request.player ? say('stats.noneOwn') : say('stats.none', { player: report.player });
    return request.tell([none, ' ', say('stats.tryOne')]);
  }
  const card = { ...report.stats.card, buttons };
  const withoutChart = (why: Phrase): Card => ({
    ...card,
    lines: [...card.lines, { small: say('stats.noChart', { why }) }],
  });
  const language = to === 'player' ? request.language : request.publicLanguage;
  const { picture, whyNot } = await chartFor(request, app, report.stats.chart, language);
  if (picture) await request.reply.upload(card, to, picture, withoutChart(say('stats.chartRefused')));
  else await request.reply.show(whyNot === undefined ? card : withoutChart(whyNot), to);
}

export default {
  definition: slashCommand('stats', say('command.stats')).addUserOption((option) =>
    described(option, 'player', say('command.stats.player')),
  ),
  where: 'anywhere',
  who: 'everyone',

  // A player's own stats include DMs and other servers, so only that player may show them to a channel.
  run(request, options, app) {
    const player_id = options.text('player') ?? request.player;
    if (player_id === request.player) {
      const mayShare = request.mayWrite && !request.reply.isMuted && !isWithBotAlone(request);
      return showStats(request, app, { player_id }, 'player', mayShare ? [SHARE] : []);
    }
    if (request.place === 'dm' || request.isGuest)
      return request.tell([say('stats.othersInServers'), ' ', invitation(request)]);
    return showStats(request, app, { player_id, guild_id: request.guildId }, request.mayWrite ? 'channel' : 'player');
  },

  actions: {
    'stats-share'(request, _args, app) {
      if (!request.mayWrite) return request.conclude('mayNotWrite');
      if (request.reply.isMuted) return request.tell(MUTED);
      return showStats(request, app, { player_id: request.player }, 'channel');
    },
  },
} satisfies Command;
