import type { SlashCommandSubcommandBuilder } from 'discord.js';
import { choiceOption, integerOption, roleOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { subcommand, switchOption, textOption } from '../src/discord/interactions/definition.ts';
import { endEvent, giveHint, showCheck, showEarlierRounds } from '../src/features/event/handlers.ts';
import { showStatus, startEvent } from '../src/features/event/handlers.ts';
import { scheduleEvent, unscheduleEvent } from '../src/features/event/schedule/handlers.ts';
import { DAYS } from '../src/features/event/schedule/schedules.ts';
import type { Command } from '../src/features/services.ts';
import { RANGE_LIMIT } from '../src/games/range.ts';
import { t } from '../src/view/text.ts';

const withEventOptions = (builder: SlashCommandSubcommandBuilder): SlashCommandSubcommandBuilder =>
  builder
    .addIntegerOption(integerOption('min', t('command.event.min'), -RANGE_LIMIT, RANGE_LIMIT))
    .addIntegerOption(integerOption('max', t('command.event.max'), -RANGE_LIMIT, RANGE_LIMIT))
    .addStringOption(textOption('prize', t('command.event.prize'), 200))
    .addStringOption(textOption('duration', t('command.event.duration'), 30))
    .addIntegerOption(integerOption('guesses', t('command.event.guesses'), 1, 1_000_000))
    .addIntegerOption(integerOption('cooldown', t('command.event.cooldown'), 0, 86_400))
    .addBooleanOption(switchOption('higher_lower', t('command.event.higherLower')))
    .addStringOption(textOption('hint_every', t('command.event.hintEvery'), 30))
    .addRoleOption(roleOption('role', t('command.event.role')))
    .addRoleOption(roleOption('ping', t('command.event.ping')))
    .addBooleanOption(switchOption('repeat', t('command.event.repeat')))
    .addBooleanOption(switchOption('closest', t('command.event.closest')));

const startSubcommand = withEventOptions(subcommand('start', t('command.event.start'))).addIntegerOption(
  integerOption('number', t('command.event.number'), -RANGE_LIMIT, RANGE_LIMIT),
);

const dayOption = choiceOption(
  'day',
  t('command.event.day'),
  DAYS.map((day) => [day, t(`day.${day}`)]),
);

const scheduleSubcommand = withEventOptions(
  subcommand('schedule', t('command.event.schedule'))
    .addStringOption(dayOption.setRequired(true))
    .addStringOption(textOption('time', t('command.event.time'), 30).setRequired(true))
    .addBooleanOption(switchOption('once', t('command.event.once'))),
);

export default {
  definition: slashCommand('event', t('command.event'))
    .addSubcommand(startSubcommand)
    .addSubcommand(scheduleSubcommand)
    .addSubcommand(subcommand('unschedule', t('command.event.unschedule')))
    .addSubcommand(subcommand('hint', t('command.event.hint')))
    .addSubcommand(subcommand('status', t('command.event.status')))
    .addSubcommand(subcommand('end', t('command.event.end'))),
  where: { serversOnly: t('event.serversOnly') },
  // Who may host depends on the server's settings, so the handlers check that.
  who: 'everyone',

  run(request, options, services) {
    switch (options.subcommand) {
      case 'start':
        return startEvent(request, services, options);
      case 'schedule':
        return scheduleEvent(request, services, options);
      case 'unschedule':
        return unscheduleEvent(request, services);
      case 'hint':
        return giveHint(request, services);
      case 'end':
        return endEvent(request, services);
      default:
        return showStatus(request, services);
    }
  },

  actions: {
    'event-check': showCheck,
    'event-record': (request, [before], services) => showEarlierRounds(request, services, Number(before) || undefined),
    'event-unschedule': (request, [id], services) => unscheduleEvent(request, services, id),
  },
} satisfies Command;
