import { slashCommand } from '../src/discord/interactions/definition.ts';
import { playDaily, reviewDaily, shareDaily } from '../src/features/daily/handlers.ts';
import { dailyPlugin } from '../src/features/daily/plugin.ts';
import { tellRules } from '../src/features/play/rules.ts';
import type { Command } from '../src/features/services.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('daily', t('command.daily')),
  where: 'anywhere',
  who: 'everyone',

  run: (request, _options, services) => playDaily(request, services),

  actions: {
    'daily-play': (request, _args, services) => playDaily(request, services),
    'daily-rules': (request, _args, services) => tellRules(request, services, dailyPlugin, request.language),
    'daily-review': (request, [day], services) => reviewDaily(request, services, Number(day)),
    'daily-share': (request, [day], services) => shareDaily(request, services, Number(day)),
  },
} satisfies Command;
