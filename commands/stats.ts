import { PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { lacking } from '../src/discord/permissions.ts';
import { inTurn } from '../src/discord/stored.ts';
import { paintChart } from '../src/reports/painter.ts';
import { statsOf } from '../src/reports/stats.ts';

export default {
  definition: new SlashCommandBuilder()
    .setName('stats')
    .setDescription('Games, bests, streak and progress')
    .addUserOption((option) => option.setName('player').setDescription('Whose stats (default: yours)')),

  async run(request, options, app) {
    const player = options.text('player') ?? request.player;
    const isOwn = player === request.player;
    if (!isOwn && request.place === 'dm')
      return request.tell("You can see other players' stats in a server that you share.");
    // What someone played elsewhere is theirs to show.
    const whose = isOwn ? { player_id: player } : { player_id: player, guild_id: request.guildId };
    const to = request.mayWrite ? 'channel' : 'player';
    const noChart = lacking(request, [PermissionFlagsBits.AttachFiles]);
    request.reply.expectIn(to);

    const report = await inTurn(request, app, async () => {
      const stats = await statsOf(app.store, whose, Date.now());
      const painting = stats && noChart === undefined ? paintChart(stats.chart) : undefined;
      // The figures are worth showing without their chart.
      const picture = await painting?.catch((error: unknown) => {
        app.link.monitor.fault('internal', 'Could not draw a chart', error);
        return undefined;
      });
      return { card: stats?.card, picture };
    });
    if (!report) return;
    if (!report.card) {
      const who = isOwn ? ['You have no games yet.'] : [{ player }, ' has no games in this server yet.'];
      return request.tell([...who, ' Try /guess, /memory or /daily!']);
    }
    const lines = [...report.card.lines, ...(noChart === undefined ? [] : [{ small: `No chart. ${noChart}` }])];
    await request.reply.show({ lines }, to, report.picture);
  },
} satisfies Command;
