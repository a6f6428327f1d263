import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { gameHandlers, integerOption, modeOption, privateOption, seedOption } from '../src/discord/game-command.ts';
import { queuedReport } from '../src/discord/stored.ts';
import { guessLiar } from '../src/games/guess/liar.ts';
import { guessParty } from '../src/games/guess/party.ts';
import { guess } from '../src/games/guess/solo.ts';
import { LARGEST } from '../src/games/range.ts';
import { reviewCard } from '../src/reports/review.ts';

const modes = {
  party: { game: guessParty, about: 'anyone may guess' },
  liar: { game: guessLiar, about: 'I may lie once' },
};

const { run, actions } = gameHandlers(guess, modes);

export default {
  definition: new SlashCommandBuilder()
    .setName('guess')
    .setDescription('Find my number in as few tries as you can')
    .addStringOption(seedOption)
    .addIntegerOption(integerOption('min', 'The lowest number I may pick (default: 1)', -LARGEST, LARGEST))
    .addIntegerOption(integerOption('max', 'The highest number I may pick (default: 200)', -LARGEST, LARGEST))
    .addStringOption(modeOption(modes))
    .addBooleanOption(privateOption),
  run,
  actions: {
    ...actions,
    async review(request, [gameId = ''], app) {
      const card = await queuedReport(request, app, () => reviewCard(app.store, gameId));
      if (card) await request.reply.show(card, 'player');
    },
  },
} satisfies Command;
