import { integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { modeOption, privateOption, seedOption, startGame } from '../src/features/play/game-command.ts';
import type { Command } from '../src/features/services.ts';
import { guess } from '../src/games/guess/solo.ts';
import { RANGE_LIMIT } from '../src/games/range.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('guess', t('command.guess'))
    .addStringOption(modeOption(guess))
    .addIntegerOption(integerOption('min', t('command.guess.min'), -RANGE_LIMIT, RANGE_LIMIT))
    .addIntegerOption(integerOption('max', t('command.guess.max'), -RANGE_LIMIT, RANGE_LIMIT))
    .addStringOption(seedOption)
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(guess),
} satisfies Command;
