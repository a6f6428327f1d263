import { PermissionFlagsBits } from 'discord.js';
import { say, type Card, type Phrase } from '../src/card.ts';
import type { App, Command } from '../src/discord/command.ts';
import { described, slashCommand } from '../src/discord/definition.ts';
import { invitation, missingPermissions } from '../src/discord/permissions.ts';
import type { Request } from '../src/discord/request.ts';
import { queuedReport } from '../src/discord/stored.ts';
import type { ChartData } from '../src/reports/chart-data.ts';
import { paintChart } from '../src/reports/painter.ts';
import { statsOf } from '../src/reports/stats.ts';
import type { Attachment } from '../src/sessions/ports.ts';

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

export default {
  definition: slashCommand('stats', say('command.stats')).addUserOption((option) =>
    described(option, 'player', say('command.stats.player')),
  ),
  where: 'anywhere',
  who: 'everyone',

  async run(request, options, app) {
    const player = options.text('player') ?? request.player;
    const isOwn = player === request.player;
    if (!isOwn && (request.place === 'dm' || request.isGuest))
      return request.tell([say('stats.othersInServers'), ' ', invitation(request)]);
    // What someone played elsewhere is theirs to show.
    const whose = isOwn ? { player_id: player } : { player_id: player, guild_id: request.guildId };
    const to = request.mayWrite ? 'channel' : 'player';
    request.reply.expectIn(to);

    const report = await queuedReport(request, app, async () => ({
      stats: await statsOf(app, whose, app.now()),
    }));
    if (!report) return;
    if (!report.stats) {
      const none = isOwn ? say('stats.noneOwn') : say('stats.none', { player: { player } });
      return request.tell([none, ' ', say('stats.tryOne')]);
    }
    const { card, chart } = report.stats;
    const withoutChart = (why: Phrase): Card => ({ lines: [...card.lines, { small: say('stats.noChart', { why }) }] });
    const { picture, whyNot } = await chartFor(
      request,
      app,
      chart,
      to === 'player' ? request.language : request.publicLanguage,
    );
    if (picture) await request.reply.upload(card, to, picture, withoutChart(say('stats.chartRefused')));
    else await request.reply.show(whyNot === undefined ? card : withoutChart(whyNot), to);
  },
} satisfies Command;
