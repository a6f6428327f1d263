import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { integerOption, modeOption, privateOption, seedOption, startGame } from '../src/discord/game-command.ts';
import { guess } from '../src/games/guess/solo.ts';
import { LARGEST } from '../src/games/range.ts';

export default {
  definition: new SlashCommandBuilder()
    .setName('guess')
    .setDescription('Find my number in as few tries as you can')
    .addStringOption(modeOption(guess))
    .addIntegerOption(integerOption('min', 'The lowest number I may pick (default: 1)', -LARGEST, LARGEST))
    .addIntegerOption(integerOption('max', 'The highest number I may pick (default: 200)', -LARGEST, LARGEST))
    .addStringOption(seedOption)
    .addBooleanOption(privateOption),
  where: 'anywhere',
  who: 'everyone',
  run: startGame(guess),
} satisfies Command;
