import { SlashCommandBuilder } from 'discord.js';
import { answer, answerAny, answerChosen, openAnswerBox, press, pressOnNumbers } from '../src/discord/answer.ts';
import type { Action, Command } from '../src/discord/command.ts';
import { showUnseenEnding } from '../src/discord/ending.ts';
import { textOption } from '../src/discord/game-command.ts';
import { startAction } from '../src/discord/launch.ts';
import { moveBy } from '../src/discord/request.ts';
import { queuedReport } from '../src/discord/stored.ts';
import { reviewOf } from '../src/reports/review.ts';
import { refIn } from '../src/sessions/buttons.ts';

const review: Action = async (request, [gameId = ''], app) => {
  const card = await queuedReport(request, app, () => reviewOf(app.store, gameId, request.player));
  if (card) await request.reply.show(card, 'player');
};

export default {
  definition: new SlashCommandBuilder()
    .setName('answer')
    .setDescription('Answer the game in this channel')
    .addStringOption(textOption('value', 'A number, or yes or no', 200).setRequired(true)),
  where: 'anywhere',
  who: 'everyone',

  run: (request, options, app) => answerAny(request, app, options.text('value') ?? ''),

  // The buttons that any game's cards may have.
  actions: {
    say: (request, args, app) => press(request, app, args.slice(2).join(':'), refIn(args)),
    ask: (request, args, app) => openAnswerBox(request, app, refIn(args)),
    submit: (request, args, app, typed) =>
      answer(request, app, { ...moveBy(request, typed), isFromBox: true }, refIn(args)),
    'answer-in': (request, args, app) => answerChosen(request, app, args.slice(2).join(':'), refIn(args)),
    flash: (request, args, app) => pressOnNumbers(request, app, args.slice(2).join(':'), refIn(args)),
    start: startAction,
    review,
    async peek(request, args, app) {
      const ref = refIn(args);
      const session = app.sessions.find(request.channelId, request.player, ref);
      const lines = session?.game.peek?.(session.state, request.player);
      if (lines) return request.tell(...lines);
      // The game may have ended under the player's finger.
      if (!(await showUnseenEnding(request, app, ref.sessionId))) await review(request, args, app, '');
    },
  },
} satisfies Command;
