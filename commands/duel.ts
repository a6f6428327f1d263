import type { App, Command } from '../src/discord/interactions/command.ts';
import { described, integerOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { FORCED_EPHEMERAL } from '../src/discord/interactions/permissions.ts';
import type { Request } from '../src/discord/interactions/request.ts';
import { openQuestion, refIn } from '../src/engine/buttons.ts';
import { starterOf } from '../src/engine/session.ts';
import { bringBack, challenge, gameBetween, oneAtATime } from '../src/features/duel/challenge.ts';
import { duel } from '../src/features/duel/game/duel.ts';
import { duelState, LARGEST_MAX, USUAL_MAX } from '../src/features/duel/game/state.ts';
import { press } from '../src/features/play/answer.ts';
import { prepare, whyUnseen } from '../src/features/play/launch.ts';
import { t } from '../src/view/text.ts';

interface Terms {
  opponent?: string;
  max?: number;
  opponentGoesFirst?: boolean;
  isRematch?: boolean;
}

async function start(request: Request, app: App, { isRematch, ...terms }: Terms): Promise<void> {
  const { player, channelId } = request;
  const obstacle = terms.opponent === player ? t('duel.yourself') : whyUnseen(request);
  if (obstacle !== undefined) return request.tell(obstacle);
  const players = terms.opponent === undefined ? [player] : [player, terms.opponent];

  await oneAtATime(request, players, async (isRepeat) => {
    const running = gameBetween(app, channelId, players);
    if (!running) {
      const launch = prepare(request, duel, { ...terms, challenger: player });
      return launch && challenge(request, app, launch, terms.opponent);
    }
    if (isRepeat) return request.tell(t('duel.underWay'));
    const { max, phase } = duelState.parse(running.state);
    // The other has pressed Rematch too, so both want to play.
    if (isRematch && running.owner !== player && phase === 'challenge')
      return press(
        { ...request, reply: { ...request.reply, source: undefined } },
        app,
        'accept',
        openQuestion(running),
      );
    return bringBack(request, app, running, (terms.max ?? max) === max ? undefined : t('duel.maxKept', { max }));
  });
}

export default {
  definition: slashCommand('duel', t('command.duel'))
    .addUserOption((option) => described(option, 'opponent', t('command.duel.opponent')))
    .addIntegerOption(integerOption('max', t('command.duel.max', { usual: USUAL_MAX }), 2, LARGEST_MAX)),
  where: { withOthers: t('duel.needsOthers') },
  who: 'everyone',

  run(request, options, app) {
    if (options.isBot('opponent')) return request.tell(t('duel.bot', { mode: t('mode.liar') }));
    const { max } = options.values;
    return start(request, app, { opponent: options.text('opponent'), max: max === undefined ? max : Number(max) });
  },

  actions: {
    // The button in /help.
    'duel-play': (request, _args, app) => start(request, app, {}),

    'duel-rematch'(request, [first, second, max], app) {
      const { player } = request;
      if (player !== first && player !== second) return request.tell(t('duel.notYourRematch'));
      const opponent = player === first ? second : first;
      return start(request, app, {
        opponent,
        max: Number(max),
        opponentGoesFirst: opponent === first,
        isRematch: true,
      });
    },

    'duel-accept'(request, args, app) {
      const { channelId, player } = request;
      const session = app.engine.find(channelId, player, refIn(args));
      const accept = (): Promise<void> => press(request, app, 'accept', refIn(args));
      if (!session || session.owner === player) return accept();
      const players = [player, session.owner];
      return oneAtATime(request, players, async () => {
        // An open challenge could otherwise give a pair a second duel.
        const running = gameBetween(app, channelId, players);
        if (running && running.id !== session.id) request.tell(t('duel.already', { player: starterOf(session) }));
        else await accept();
      });
    },

    'duel-nudge'(request, args, app) {
      // Someone who may not write here at all is told that instead.
      if (request.reply.isForcedEphemeral && request.mayWrite)
        return request.tell([FORCED_EPHEMERAL, ' ', t('duel.noNudge')]);
      return press(request, app, 'nudge', refIn(args));
    },

    // It means the same whatever the other has just done, so it does not go stale.
    'duel-resign'(request, args, app) {
      const ref = refIn(args);
      const session = app.engine.find(request.channelId, request.player, ref);
      return press(request, app, 'resign', session ? openQuestion(session) : ref);
    },
  },
} satisfies Command;
