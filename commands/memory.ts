import { say } from '../src/view/card.ts';
import type { Command } from '../src/discord/interactions/command.ts';
import { integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { modeOption, privateOption, seedOption, startGame } from '../src/features/play/game-command.ts';
import { MOST_ROUNDS, MOST_SECONDS } from '../src/games/memory/flash.ts';
import { memory } from '../src/games/memory/solo.ts';

export default {
  definition: slashCommand('memory', say('command.memory'))
    .addStringOption(modeOption(memory))
    .addIntegerOption(integerOption('rounds', say('command.memory.rounds'), 1, MOST_ROUNDS))
    .addIntegerOption(integerOption('seconds', say('command.memory.seconds'), 1, MOST_SECONDS))
    .addStringOption(seedOption)
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(memory),
} satisfies Command;
