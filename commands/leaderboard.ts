import type { App, Command } from '../src/discord/interactions/command.ts';
import { choiceOption, slashCommand } from '../src/discord/interactions/definition.ts';
import type { Request } from '../src/discord/interactions/request.ts';
import { LEADERBOARDS } from '../src/features/leaderboard/boards.ts';
import { leaderboardCard, PERIODS } from '../src/features/leaderboard/card.ts';
import { queuedReport } from '../src/features/with-store.ts';
import { ephemeralCard, type Card } from '../src/view/card.ts';
import { t } from '../src/view/text.ts';

function pageFor(request: Request, app: App, name = 'guess', period?: string, page = '1'): Promise<Card | undefined> {
  const board = LEADERBOARDS.find((one) => one.name === name);
  if (!board) return Promise.resolve(ephemeralCard(t('board.unknown')));
  const wanted = { board, period: period === 'all' ? period : 'week', page: Math.max(Number(page) || 1, 1) } as const;
  return queuedReport(request, app, () =>
    leaderboardCard(app, { ...wanted, guildId: request.guildId, asker: request.player }, app.now()),
  );
}

export default {
  definition: slashCommand('leaderboard', t('command.leaderboard'))
    .addStringOption(
      choiceOption(
        'game',
        t('command.leaderboard.game'),
        LEADERBOARDS.map(({ name, title }) => [name, title]),
      ),
    )
    .addStringOption(choiceOption('period', t('command.leaderboard.period'), Object.entries(PERIODS))),
  where: { serversOnly: t('board.serversOnly') },
  who: 'everyone',

  async run(request, options, app) {
    const to = request.mayWrite ? 'public' : 'ephemeral';
    request.reply.deferAs(to);
    const card = await pageFor(request, app, options.text('game'), options.text('period'));
    if (card) await request.reply.show(card, to);
  },

  actions: {
    // Anyone but the asker gets a copy of their own, with their own rank on it.
    async board(request, [game, period, page, asker], app) {
      const isAsker = asker === request.player;
      if (isAsker) request.reply.deferAs('update');
      const card = await pageFor(request, app, game, period, page);
      if (card) await (isAsker ? request.reply.updateSource(card) : request.reply.show(card, 'ephemeral'));
    },
  },
} satisfies Command;
