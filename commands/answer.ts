import type { Action, Command } from '../src/discord/interactions/command.ts';
import { slashCommand, textOption } from '../src/discord/interactions/definition.ts';
import { moveBy } from '../src/discord/interactions/request.ts';
import { withMostThatFit } from '../src/discord/render/render.ts';
import { refIn } from '../src/engine/buttons.ts';
import {
  answer,
  answerAny,
  answerChosen,
  openAnswerModal,
  press,
  pressOnNumbers,
  typedChosen,
} from '../src/features/play/answer.ts';
import { showUnseenEnding } from '../src/features/play/ending.ts';
import { startAction } from '../src/features/play/launch.ts';
import { MOVES_REVIEWED, reviewOf } from '../src/features/play/review.ts';
import { queuedReport } from '../src/features/with-store.ts';
import { t } from '../src/view/text.ts';

const review: Action = async (request, [gameId = ''], app) => {
  const cardWith = await queuedReport(request, app, () => reviewOf(app, gameId, request));
  if (cardWith) await request.reply.show(withMostThatFit(MOVES_REVIEWED, request.language, cardWith), 'ephemeral');
};

export default {
  definition: slashCommand('answer', t('command.answer')).addStringOption(
    textOption('value', t('command.answer.value'), 200).setRequired(true),
  ),
  where: 'anywhere',
  who: 'everyone',

  run: (request, options, app) => answerAny(request, app, options.text('value') ?? ''),

  // The buttons that any game's cards may have.
  actions: {
    say: (request, args, app) => press(request, app, args.slice(2).join(':'), refIn(args)),
    ask: (request, args, app) => openAnswerModal(request, app, refIn(args)),
    submit: (request, args, app, typed) =>
      answer(request, app, { ...moveBy(request, typed), isFromModal: true }, refIn(args)),
    'answer-in': (request, args, app) => answerChosen(request, app, args.slice(2).join(':'), refIn(args)),
    'typed-in': (request, args, app) => typedChosen(request, app, args.slice(2), refIn(args)),
    flash: (request, args, app) => pressOnNumbers(request, app, args.slice(2).join(':'), refIn(args)),
    start: startAction,
    review,
    async peek(request, args, app) {
      const ref = refIn(args);
      const session = app.engine.find(request.channelId, request.player, ref);
      const lines = session?.game.peek?.(session.state, request.player);
      if (lines) return request.tell(...lines);
      // The game may have ended under the player's finger.
      if (!(await showUnseenEnding(request, app, ref.sessionId))) await review(request, args, app, '');
    },
  },
} satisfies Command;
