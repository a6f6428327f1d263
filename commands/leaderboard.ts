import { choiceOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { LEADERBOARDS } from '../src/features/leaderboard/boards.ts';
import { PERIODS } from '../src/features/leaderboard/card.ts';
import { showLeaderboard, turnPage } from '../src/features/leaderboard/handlers.ts';
import type { Command } from '../src/features/services.ts';
import { t } from '../src/view/text.ts';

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

  run: (request, options, services) => showLeaderboard(request, services, options.text('game'), options.text('period')),

  actions: {
    board: (request, args, services) => turnPage(request, services, args),
    'board-menu': (request, [period = '', asker = ''], services, [name = '']) =>
      turnPage(request, services, [name, period, '1', asker]),
  },
} satisfies Command;
