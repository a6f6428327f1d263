import { described, slashCommand } from '../src/discord/interactions/definition.ts';
import type { Command } from '../src/features/services.ts';
import { shareStats, showStats } from '../src/features/stats/handlers.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('stats', t('command.stats')).addUserOption((option) =>
    described(option, 'player', t('command.stats.player')),
  ),
  where: 'anywhere',
  who: 'everyone',

  run: (request, options, services) => showStats(request, services, options.text('player')),

  actions: {
    'stats-share': (request, _args, services) => shareStats(request, services),
  },
} satisfies Command;
