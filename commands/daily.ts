import { slashCommand } from '../src/discord/interactions/definition.ts';
import { playDaily, shareDaily } from '../src/features/daily/handlers.ts';
import type { Command } from '../src/features/services.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('daily', t('command.daily')),
  where: 'anywhere',
  who: 'everyone',

  run: (request, _options, services) => playDaily(request, services),

  actions: {
    'daily-play': (request, _args, services) => playDaily(request, services),
    'daily-share': (request, [day], services) => shareDaily(request, services, Number(day)),
  },
} satisfies Command;
