import { say } from '../src/view/card.ts';
import type { Command } from '../src/discord/interactions/command.ts';
import { integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { modeOption, privateOption, seedOption, startGame } from '../src/features/play/game-command.ts';
import { guess } from '../src/games/guess/solo.ts';
import { LARGEST } from '../src/games/range.ts';

export default {
  definition: slashCommand('guess', say('command.guess'))
    .addStringOption(modeOption(guess))
    .addIntegerOption(integerOption('min', say('command.guess.min'), -LARGEST, LARGEST))
    .addIntegerOption(integerOption('max', say('command.guess.max'), -LARGEST, LARGEST))
    .addStringOption(seedOption)
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(guess),
} satisfies Command;
