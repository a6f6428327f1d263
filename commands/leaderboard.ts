import { InteractionContextType, SlashCommandBuilder } from 'discord.js';
import type { Card } from '../src/card.ts';
import type { App, Command } from '../src/discord/command.ts';
import { choiceOption } from '../src/discord/game-command.ts';
import type { Request } from '../src/discord/request.ts';
import { queuedReport } from '../src/discord/stored.ts';
import { BOARDS, leaderboardCard, PERIODS } from '../src/reports/leaderboard.ts';

const keyIn = <Table extends object>(table: Table, key: string | undefined, usual: keyof Table): keyof Table =>
  key !== undefined && Object.hasOwn(table, key) ? (key as keyof Table) : usual;

function pageFor(request: Request, app: App, game?: string, period?: string, page = '1'): Promise<Card | undefined> {
  const wanted = {
    game: keyIn(BOARDS, game, 'guess'),
    period: keyIn(PERIODS, period, 'week'),
    page: Math.max(Number(page) || 1, 1),
  };
  return queuedReport(request, app, () =>
    leaderboardCard(app.store, { ...wanted, guildId: request.guildId, asker: request.player }, Date.now()),
  );
}

export default {
  definition: new SlashCommandBuilder()
    .setName('leaderboard')
    .setDescription('The best players in this server')
    .setContexts(InteractionContextType.Guild)
    .addStringOption(choiceOption('game', 'Which board (default: guess)', Object.keys(BOARDS)))
    .addStringOption(choiceOption('period', 'This week or all time (default: week)', Object.keys(PERIODS))),

  async run(request, options, app) {
    if (request.place === 'dm') return request.tell('Each server has its own leaderboard, so ask for it there.');
    const to = request.mayWrite ? 'channel' : 'player';
    request.reply.expectIn(to);
    const card = await pageFor(request, app, options.text('game'), options.text('period'));
    if (card) await request.reply.show(card, to);
  },

  actions: {
    // Anyone but the asker gets a copy of their own, with their own rank on it.
    async board(request, [game, period, page, asker], app) {
      const isAsker = asker === request.player;
      if (isAsker) request.reply.expectIn('clicked');
      const card = await pageFor(request, app, game, period, page);
      if (card) await (isAsker ? request.reply.replace(card) : request.reply.show(card, 'player'));
    },
  },
} satisfies Command;
