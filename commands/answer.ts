import { SlashCommandBuilder } from 'discord.js';
import { answer, openAnswerBox, pressOnNumbers } from '../src/discord/answer.ts';
import type { Command } from '../src/discord/command.ts';
import { textOption } from '../src/discord/game-command.ts';
import { startAction } from '../src/discord/launch.ts';
import { queuedReport } from '../src/discord/stored.ts';
import { reviewOf } from '../src/reports/review.ts';
import type { QuestionRef } from '../src/sessions/buttons.ts';

const refIn = ([sessionId = '', question]: string[]): QuestionRef => ({ sessionId, question: Number(question) });

export default {
  definition: new SlashCommandBuilder()
    .setName('answer')
    .setDescription('Answer the game in this channel')
    .addStringOption(textOption('value', 'A number, or yes or no', 200).setRequired(true)),
  where: 'anywhere',
  who: 'everyone',

  run: (request, options, app) => answer(request, app, options.text('value') ?? ''),

  // The buttons that any game's cards may have.
  actions: {
    say: (request, args, app) => answer(request, app, args.slice(2).join(':'), refIn(args)),
    ask: (request, args, app) => openAnswerBox(request, app, refIn(args)),
    submit: (request, args, app, typed) => answer(request, app, typed, refIn(args)),
    flash: (request, args, app) => pressOnNumbers(request, app, args.slice(2).join(':'), refIn(args)),
    start: startAction,
    async review(request, [gameId = ''], app) {
      const card = await queuedReport(request, app, () => reviewOf(app.store, gameId));
      if (card) await request.reply.show(card, 'player');
    },
  },
} satisfies Command;
