import { integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { modeOption, privateOption, seedOption, startGame } from '../src/features/play/game-command.ts';
import type { Command } from '../src/features/services.ts';
import { MAX_ROUNDS, MAX_SECONDS } from '../src/games/memory/flash.ts';
import { memory } from '../src/games/memory/solo.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('memory', t('command.memory'))
    .addStringOption(modeOption(memory))
    .addIntegerOption(integerOption('rounds', t('command.memory.rounds'), 1, MAX_ROUNDS))
    .addIntegerOption(integerOption('seconds', t('command.memory.seconds'), 1, MAX_SECONDS))
    .addStringOption(seedOption)
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(memory),
} satisfies Command;
