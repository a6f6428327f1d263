import { say } from '../src/card.ts';
import { press } from '../src/discord/answer.ts';
import { bringBack, challenge, gameBetween } from '../src/discord/challenge.ts';
import type { App, Command } from '../src/discord/command.ts';
import { described, integerOption, slashCommand } from '../src/discord/definition.ts';
import { prepare, whyUnseen } from '../src/discord/launch.ts';
import { MUTED } from '../src/discord/permissions.ts';
import type { Request } from '../src/discord/request.ts';
import { duel } from '../src/games/duel/duel.ts';
import { duelState, LARGEST_MAX, USUAL_MAX } from '../src/games/duel/state.ts';
import { openQuestion, refIn } from '../src/sessions/buttons.ts';
import { starterOf } from '../src/sessions/session.ts';

interface Terms {
  opponent?: string;
  max?: number;
  opponentGoesFirst?: boolean;
}

async function start(request: Request, app: App, terms: Terms): Promise<void> {
  const { player, channelId } = request;
  const obstacle = terms.opponent === player ? say('duel.yourself') : whyUnseen(request);
  if (obstacle !== undefined) return request.tell(obstacle);
  const players = terms.opponent === undefined ? [player] : [player, terms.opponent];
  const running = gameBetween(app, channelId, players);
  if (running) {
    const { max } = duelState.parse(running.state);
    const maxKept = say('duel.maxKept', { max });
    return bringBack(request, app, running, (terms.max ?? max) === max ? undefined : maxKept);
  }
  const launch = prepare(request, duel, { ...terms, challenger: player });
  if (launch) await challenge(request, app, launch, players);
}

export default {
  definition: slashCommand('duel', say('command.duel'))
    .addUserOption((option) => described(option, 'opponent', say('command.duel.opponent')))
    .addIntegerOption(integerOption('max', say('command.duel.max', { usual: USUAL_MAX }), 2, LARGEST_MAX)),
  where: { withOthers: say('duel.needsOthers') },
  who: 'everyone',

  run(request, options, app) {
    if (options.isBot('opponent')) return request.tell(say('duel.bot', { mode: say('mode.liar') }));
    const { max } = options.values;
    return start(request, app, { opponent: options.text('opponent'), max: max === undefined ? max : Number(max) });
  },

  actions: {
    // The button in /help.
    'duel-play': (request, _args, app) => start(request, app, {}),

    'duel-rematch'(request, [first, second, max], app) {
      const { player } = request;
      if (player !== first && player !== second) return request.tell(say('duel.notYourRematch'));
      const opponent = player === first ? second : first;
      // The other has pressed it too, so both want to play.
      const open = gameBetween(app, request.channelId, [first ?? '', second ?? '']);
      if (open && open.owner !== player && duelState.parse(open.state).phase === 'challenge' && !whyUnseen(request))
        return press({ ...request, reply: { ...request.reply, source: undefined } }, app, 'accept', openQuestion(open));
      return start(request, app, { opponent, max: Number(max), opponentGoesFirst: opponent === first });
    },

    'duel-accept'(request, args, app) {
      const { channelId, player } = request;
      const session = app.sessions.find(channelId, player, refIn(args));
      // An open challenge could otherwise give a pair a second duel.
      const running = session && session.owner !== player && gameBetween(app, channelId, [player, session.owner]);
      if (running && running.id !== session.id)
        return request.tell(say('duel.already', { player: starterOf(session) }));
      return press(request, app, 'accept', refIn(args));
    },

    'duel-nudge'(request, args, app) {
      // Someone who may not write here at all is told that instead.
      if (request.reply.isMuted && request.mayWrite) return request.tell([MUTED, ' ', say('duel.noNudge')]);
      return press(request, app, 'nudge', refIn(args));
    },

    // It means the same whatever the other has just done, so it does not go stale.
    'duel-resign'(request, args, app) {
      const ref = refIn(args);
      const session = app.sessions.find(request.channelId, request.player, ref);
      return press(request, app, 'resign', session ? openQuestion(session) : ref);
    },
  },
} satisfies Command;
