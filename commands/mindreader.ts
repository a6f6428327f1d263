import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { integerOption, modeOption, privateOption, startGame } from '../src/discord/game-command.ts';
import { mindreader, MOST_ATTEMPTS } from '../src/games/mindreader/solo.ts';
import { LARGEST } from '../src/games/range.ts';

export default {
  definition: new SlashCommandBuilder()
    .setName('mindreader')
    .setDescription('Think of a number, and I will find it with yes/no questions')
    .addStringOption(modeOption(mindreader))
    .addIntegerOption(integerOption('max', 'The highest number you may pick (default: 100)', 2, LARGEST))
    .addIntegerOption(integerOption('attempts', 'How many guesses I get (default: 5)', 1, MOST_ATTEMPTS))
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(mindreader),
} satisfies Command;
