import { slashCommand, textOption } from '../src/discord/interactions/definition.ts';
import { moveBy } from '../src/discord/interactions/request.ts';
import { lastArgument } from '../src/discord/render/button-id.ts';
import { questionRefIn } from '../src/engine/buttons.ts';
import { answerByCommand, answerInChosen, typedInChosen } from '../src/features/play/answer.ts';
import {
  answerQuestion,
  hideOverdueFlash,
  openAnswerModal,
  press,
  pressOnFlash,
} from '../src/features/play/buttons.ts';
import { showPeek, showReview } from '../src/features/play/review.ts';
import { showRules } from '../src/features/play/rules.ts';
import { startByButton } from '../src/features/play/start-button.ts';
import type { Command } from '../src/features/services.ts';
import { t } from '../src/view/text.ts';

export default {
  definition: slashCommand('answer', t('command.answer')).addStringOption(
    textOption('value', t('command.answer.value'), 200).setRequired(true),
  ),
  where: 'anywhere',
  who: 'everyone',

  run: (request, options, services) => answerByCommand(request, services, options.text('value') ?? ''),

  // These are the buttons that any game's cards can have. The first two arguments of most name a game and a question.
  actions: {
    // A `moveButton`.
    say: (request, args, services) => press(request, services, questionRefIn(args), lastArgument(args, 2)),
    // The Answer button, and the modal that it opens.
    ask: (request, args, services) => openAnswerModal(request, services, questionRefIn(args)),
    submit: (request, args, services, [typed = '']) =>
      answerQuestion(request, services, questionRefIn(args), { isFromModal: true, ...moveBy(request, typed) }),
    rules: (request, args, services) => showRules(request, services, questionRefIn(args), args.slice(2)),
    // A `moveButton` and Rules, on a flash that only a token can edit.
    flash: (request, args, services) => pressOnFlash(request, services, questionRefIn(args), lastArgument(args, 2)),
    async 'flash-rules'(request, args, services) {
      const ref = questionRefIn(args);
      if (!(await hideOverdueFlash(request, services, ref))) await showRules(request, services, ref, args.slice(2));
    },
    peek: (request, [gameId = ''], services) => showPeek(request, services, gameId),
    review: (request, [gameId = ''], services) => showReview(request, services, gameId),
    start: (request, args, services) => startByButton(request, services, args),

    // The choices under "Which game?", after /answer and after a typed answer.
    'answer-in': (request, args, services) =>
      answerInChosen(request, services, questionRefIn(args), lastArgument(args, 2)),
    'typed-in': (request, args, services) =>
      typedInChosen(request, services, {
        ref: questionRefIn(args),
        asked: args[2],
        isForChannelGame: args[3] === 'channel',
        text: lastArgument(args, 4),
      }),
  },
} satisfies Command;
