import { integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { modeOption, privateOption, startGame } from '../src/features/play/game-command.ts';
import { askForNumber, tellNumber } from '../src/features/psychic/handlers.ts';
import type { Command } from '../src/features/services.ts';
import { MAX_ATTEMPTS } from '../src/games/mindreader/rules.ts';
import { mindreader } from '../src/games/mindreader/solo.ts';
import { RANGE_LIMIT } from '../src/games/range.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('mindreader', t('command.mindreader'))
    .addStringOption(modeOption(mindreader))
    .addIntegerOption(integerOption('max', t('command.mindreader.max'), 2, RANGE_LIMIT))
    .addIntegerOption(integerOption('attempts', t('command.mindreader.attempts'), 1, MAX_ATTEMPTS))
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(mindreader),

  actions: {
    'psychic-ask': (request, [gameId = ''], services) => askForNumber(request, services, gameId),
    'psychic-tell': (request, [gameId = ''], services, [typed = '']) => tellNumber(request, services, gameId, typed),
  },
} satisfies Command;
