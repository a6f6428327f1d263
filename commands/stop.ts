import { slashCommand } from '../src/discord/interactions/definition.ts';
import { stopByButton, stopByCommand, stopChosen } from '../src/features/play/stop.ts';
import type { Command } from '../src/features/services.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('stop', t('command.stop')),
  where: 'anywhere',
  who: 'everyone',

  run: (request, _options, services) => stopByCommand(request, services),

  actions: {
    stop: (request, [sessionId = ''], services) => stopByButton(request, services, sessionId),
    // A choice under "Which game?".
    'stop-in': (request, [sessionId = ''], services) => stopChosen(request, services, sessionId),
  },
} satisfies Command;
