import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { integerOption, modeOption, privateOption, seedOption, startGame } from '../src/discord/game-command.ts';
import { MOST_ROUNDS, MOST_SECONDS } from '../src/games/memory/flash.ts';
import { memory } from '../src/games/memory/solo.ts';

export default {
  definition: new SlashCommandBuilder()
    .setName('memory')
    .setDescription('See three numbers for three seconds, then answer a question about them')
    .addStringOption(modeOption(memory))
    .addIntegerOption(integerOption('rounds', 'How many rounds (default: 10)', 1, MOST_ROUNDS))
    .addIntegerOption(integerOption('seconds', 'How long the numbers stay up (default: 3)', 1, MOST_SECONDS))
    .addStringOption(seedOption)
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(memory),
} satisfies Command;
