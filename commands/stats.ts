import { PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import type { Card } from '../src/card.ts';
import type { App, Command } from '../src/discord/command.ts';
import { invitation, missingPermissions } from '../src/discord/permissions.ts';
import type { Request } from '../src/discord/request.ts';
import { queuedReport } from '../src/discord/stored.ts';
import type { ChartData } from '../src/reports/chart.ts';
import { paintChart } from '../src/reports/painter.ts';
import { statsOf } from '../src/reports/stats.ts';
import type { Attachment } from '../src/sessions/ports.ts';

/** Never fails, since the figures are worth showing without their chart. */
async function chartFor(
  request: Request,
  app: App,
  data: ChartData | undefined,
): Promise<{ picture?: Attachment; whyNot?: string }> {
  if (!data) return {};
  const whyNot = missingPermissions(request, [PermissionFlagsBits.AttachFiles]);
  if (whyNot !== undefined) return { whyNot };
  try {
    const picture = await paintChart(data, request.player);
    return picture ? { picture } : { whyNot: 'I am too busy to draw it. Try again in a moment.' };
  } catch (error) {
    app.monitor.fault('internal', 'Could not draw a chart', error);
    return { whyNot: "I could not draw it. My host's log says why." };
  }
}

export default {
  definition: new SlashCommandBuilder()
    .setName('stats')
    .setDescription('Games, bests, streak and progress')
    .addUserOption((option) => option.setName('player').setDescription('Whose stats (default: yours)')),
  where: 'anywhere',
  who: 'everyone',

  async run(request, options, app) {
    const player = options.text('player') ?? request.player;
    const isOwn = player === request.player;
    if (!isOwn && (request.place === 'dm' || request.isGuest))
      return request.tell([
        "You can see other players' stats in a server that you share with me. ",
        ...invitation(request),
      ]);
    // What someone played elsewhere is theirs to show.
    const whose = isOwn ? { player_id: player } : { player_id: player, guild_id: request.guildId };
    const to = request.mayWrite ? 'channel' : 'player';
    request.reply.expectIn(to);

    const report = await queuedReport(request, app, async () => ({
      stats: await statsOf(app, whose, app.now()),
    }));
    if (!report) return;
    if (!report.stats) {
      const who = isOwn ? ['You have no games yet.'] : [{ player }, ' has no games in this server yet.'];
      return request.tell([...who, ' Try /guess, /memory or /daily!']);
    }
    const { card, chart } = report.stats;
    const withoutChart = (why: string): Card => ({ lines: [...card.lines, { small: `No chart. ${why}` }] });
    const { picture, whyNot } = await chartFor(request, app, chart);
    if (picture) await request.reply.upload(card, to, picture, withoutChart('Discord did not take the picture.'));
    else await request.reply.show(whyNot === undefined ? card : withoutChart(whyNot), to);
  },
} satisfies Command;
