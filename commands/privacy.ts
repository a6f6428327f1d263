import { slashCommand, subcommand } from '../src/discord/interactions/definition.ts';
import { askToConfirmDeletion, cancelDeletion, deleteData, sendExport } from '../src/features/privacy/handlers.ts';
import type { Command } from '../src/features/services.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('privacy', t('command.privacy'))
    .addSubcommand(subcommand('export', t('command.privacy.export')))
    .addSubcommand(subcommand('delete', t('command.privacy.delete'))),
  where: 'anywhere',
  who: 'everyone',

  run: (request, options, services) =>
    options.subcommand === 'export' ? sendExport(request, services) : askToConfirmDeletion(request),

  actions: {
    keep: cancelDeletion,
    forget: (request, [player], services) => deleteData(request, services, player),
  },
} satisfies Command;
