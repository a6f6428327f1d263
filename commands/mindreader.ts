import { say } from '../src/view/card.ts';
import type { Command } from '../src/discord/interactions/command.ts';
import { integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { modeOption, privateOption, startGame } from '../src/features/play/game-command.ts';
import { mindreader, MOST_ATTEMPTS } from '../src/games/mindreader/solo.ts';
import { LARGEST } from '../src/games/range.ts';

export default {
  definition: slashCommand('mindreader', say('command.mindreader'))
    .addStringOption(modeOption(mindreader))
    .addIntegerOption(integerOption('max', say('command.mindreader.max'), 2, LARGEST))
    .addIntegerOption(integerOption('attempts', say('command.mindreader.attempts'), 1, MOST_ATTEMPTS))
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(mindreader),
} satisfies Command;
