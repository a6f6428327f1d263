import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { gameHandlers, integerOption, modeOption, privateOption, seedOption } from '../src/discord/game-command.ts';
import { MOST_ROUNDS, MOST_SECONDS } from '../src/games/memory/flash.ts';
import { memoryLadder } from '../src/games/memory/ladder.ts';
import { memoryParty } from '../src/games/memory/party.ts';
import { memory, memoryRelaxed } from '../src/games/memory/solo.ts';

const modes = {
  party: { game: memoryParty, about: 'everyone plays' },
  relaxed: { game: memoryRelaxed, about: 'you hide the numbers' },
  ladder: { game: memoryLadder, about: 'one ever longer number' },
};

export default {
  definition: new SlashCommandBuilder()
    .setName('memory')
    .setDescription('See three numbers for three seconds, then answer a question about them')
    .addStringOption(seedOption)
    .addIntegerOption(integerOption('rounds', 'How many rounds (default: 10)', 1, MOST_ROUNDS))
    .addIntegerOption(integerOption('seconds', 'How long the numbers stay up (default: 3)', 1, MOST_SECONDS))
    .addStringOption(modeOption(modes))
    .addBooleanOption(privateOption),
  ...gameHandlers(memory, modes),
} satisfies Command;
