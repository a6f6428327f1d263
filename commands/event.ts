import {
  described,
  integerOption,
  slashCommand,
  subcommand,
  switchOption,
  textOption,
} from '../src/discord/interactions/definition.ts';
import {
  endEvent,
  EVENT_ACCESS,
  giveHint,
  showCheck,
  showEarlierRounds,
  showStatus,
  startEvent,
} from '../src/features/event/handlers.ts';
import type { Command } from '../src/features/services.ts';
import { RANGE_LIMIT } from '../src/games/range.ts';
import { t } from '../src/view/text.ts';

const startSubcommand = subcommand('start', t('command.event.start'))
  .addIntegerOption(integerOption('min', t('command.event.min'), -RANGE_LIMIT, RANGE_LIMIT))
  .addIntegerOption(integerOption('max', t('command.event.max'), -RANGE_LIMIT, RANGE_LIMIT))
  .addStringOption(textOption('prize', t('command.event.prize'), 200))
  .addStringOption(textOption('duration', t('command.event.duration'), 30))
  .addIntegerOption(integerOption('guesses', t('command.event.guesses'), 1, 1_000_000))
  .addIntegerOption(integerOption('cooldown', t('command.event.cooldown'), 0, 86_400))
  .addBooleanOption(switchOption('higher_lower', t('command.event.higherLower')))
  .addStringOption(textOption('hint_every', t('command.event.hintEvery'), 30))
  .addRoleOption((option) => described(option, 'role', t('command.event.role')))
  .addBooleanOption(switchOption('repeat', t('command.event.repeat')))
  .addIntegerOption(integerOption('number', t('command.event.number'), -RANGE_LIMIT, RANGE_LIMIT))
  .addBooleanOption(switchOption('closest', t('command.event.closest')));

export default {
  definition: slashCommand('event', t('command.event'))
    .addSubcommand(startSubcommand)
    .addSubcommand(subcommand('hint', t('command.event.hint')))
    .addSubcommand(subcommand('status', t('command.event.status')))
    .addSubcommand(subcommand('end', t('command.event.end'))),
  ...EVENT_ACCESS,

  run(request, options, services) {
    if (options.subcommand === 'start') return startEvent(request, services, options);
    if (options.subcommand === 'status') return showStatus(request, services);
    return options.subcommand === 'hint' ? giveHint(request, services) : endEvent(request, services);
  },

  actions: {
    'event-check': showCheck,
    'event-record': (request, [before], services) => showEarlierRounds(request, services, Number(before) || undefined),
  },
} satisfies Command;
