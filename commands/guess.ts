import { integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { modeOption, privateOption, seedOption, startGame } from '../src/features/play/game-command.ts';
import type { Command } from '../src/features/services.ts';
import { guess } from '../src/games/guess/solo.ts';
import { LARGEST } from '../src/games/range.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('guess', t('command.guess'))
    .addStringOption(modeOption(guess))
    .addIntegerOption(integerOption('min', t('command.guess.min'), -LARGEST, LARGEST))
    .addIntegerOption(integerOption('max', t('command.guess.max'), -LARGEST, LARGEST))
    .addStringOption(seedOption)
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(guess),
} satisfies Command;
