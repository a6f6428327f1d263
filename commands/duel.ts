import { choiceOption, described, integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { questionRefIn } from '../src/engine/buttons.ts';
import { levelName } from '../src/features/duel/game/buttons.ts';
import { LARGEST_MAX, USUAL_MAX } from '../src/features/duel/game/state.ts';
import { accept, challenge, duelBot, duelByCommand, nudge, rematch } from '../src/features/duel/handlers.ts';
import { askToResign, playOn, resign } from '../src/features/duel/resign.ts';
import { LEVELS } from '../src/features/duel/game/strategy/strategy.ts';
import type { Command } from '../src/features/services.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('duel', t('command.duel'))
    .addUserOption((option) => described(option, 'opponent', t('command.duel.opponent')))
    .addStringOption(
      choiceOption(
        'level',
        t('command.duel.level'),
        LEVELS.map((level) => [level, levelName(level)]),
      ),
    )
    .addIntegerOption(integerOption('max', t('command.duel.max', { usual: USUAL_MAX }), 2, LARGEST_MAX)),
  where: 'anywhere',
  who: 'everyone',

  run: (request, options, services) => duelByCommand(request, services, options),

  actions: {
    'duel-play': (request, _args, services) => challenge(request, services, {}),
    'duel-bot': (request, args, services) => duelBot(request, services, args),
    'duel-rematch': (request, args, services) => rematch(request, services, args),
    'duel-accept': (request, args, services) => accept(request, services, questionRefIn(args)),
    'duel-nudge': (request, args, services) => nudge(request, services, questionRefIn(args)),
    'duel-resign': (request, args, services) => askToResign(request, services, questionRefIn(args)),
    'duel-resign-now': (request, args, services) => resign(request, services, questionRefIn(args)),
    'duel-play-on': (request, args, services) => playOn(request, services, questionRefIn(args)),
  },
} satisfies Command;
