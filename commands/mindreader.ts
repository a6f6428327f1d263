import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { gameHandlers, integerOption, modeOption, privateOption } from '../src/discord/game-command.ts';
import { mindreaderLiar } from '../src/games/mindreader/liar.ts';
import { mindreader, MOST_ATTEMPTS } from '../src/games/mindreader/solo.ts';
import { LARGEST } from '../src/games/range.ts';

const modes = { liar: { game: mindreaderLiar, about: 'you may lie once' } };

export default {
  definition: new SlashCommandBuilder()
    .setName('mindreader')
    .setDescription('Think of a number, and I will find it with yes/no questions')
    .addIntegerOption(integerOption('max', 'The highest number you may pick (default: 100)', 2, LARGEST))
    .addIntegerOption(integerOption('attempts', 'How many guesses I get (default: 5)', 1, MOST_ATTEMPTS))
    .addStringOption(modeOption(modes))
    .addBooleanOption(privateOption),
  ...gameHandlers(mindreader, modes),
} satisfies Command;
