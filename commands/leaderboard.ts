import { SlashCommandBuilder } from 'discord.js';
import { note, type Card } from '../src/card.ts';
import type { App, Command } from '../src/discord/command.ts';
import { choiceOption } from '../src/discord/game-command.ts';
import type { Request } from '../src/discord/request.ts';
import { queuedReport } from '../src/discord/stored.ts';
import { LEADERBOARDS } from '../src/reports/boards.ts';
import { leaderboardCard, PERIODS } from '../src/reports/leaderboard.ts';

function pageFor(request: Request, app: App, name = 'guess', period?: string, page = '1'): Promise<Card | undefined> {
  const board = LEADERBOARDS.find((one) => one.name === name);
  if (!board) return Promise.resolve(note('There is no such leaderboard.'));
  const wanted = { board, period: period === 'all' ? period : 'week', page: Math.max(Number(page) || 1, 1) } as const;
  return queuedReport(request, app, () =>
    leaderboardCard(app, { ...wanted, guildId: request.guildId, asker: request.player }, app.now()),
  );
}

export default {
  definition: new SlashCommandBuilder()
    .setName('leaderboard')
    .setDescription('The best players in this server')
    .addStringOption(
      choiceOption(
        'game',
        'Which board (default: guess)',
        LEADERBOARDS.map(({ name }) => name),
      ),
    )
    .addStringOption(choiceOption('period', 'This week or all time (default: week)', Object.keys(PERIODS))),
  where: { serversOnly: 'Each server has its own leaderboard, so ask for it there.' },
  who: 'everyone',

  async run(request, options, app) {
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
