import { slashCommand } from '../src/discord/interactions/definition.ts';
import { showMenu } from '../src/features/help/handlers.ts';
import type { Command } from '../src/features/services.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('help', t('command.help')),
  where: 'anywhere',
  who: 'everyone',

  run: (request, _options, services) => showMenu(request, services),

  actions: {
    menu: (request, [page], services) => showMenu(request, services, page),
  },
} satisfies Command;
