import { SlashCommandBuilder } from 'discord.js';
import type { Span } from '../src/card.ts';
import { press } from '../src/discord/answer.ts';
import { bringBack, challenge, gameBetween } from '../src/discord/challenge.ts';
import type { App, Command } from '../src/discord/command.ts';
import { integerOption } from '../src/discord/game-command.ts';
import { prepare, whyUnseen } from '../src/discord/launch.ts';
import { MUTED } from '../src/discord/permissions.ts';
import type { Request } from '../src/discord/request.ts';
import { duel } from '../src/games/duel/duel.ts';
import { duelState, LARGEST_MAX, USUAL_MAX } from '../src/games/duel/state.ts';
import { openQuestion, refIn } from '../src/sessions/buttons.ts';

const WORDS = {
  yourself: 'You cannot challenge yourself. Name someone else, or leave out opponent and anyone may accept.',
  bot: 'A bot cannot duel. To play against me, try /guess mode:liar.',
  maxKept: (max: number): string => `⚠️ The new max was not applied: this duel goes up to ${max}.`,
  notYours: 'Only the two who played can ask for a rematch.',
  dueling: (player: string): Span[] => ['You and ', { player }, ' have a duel or a challenge here already.'],
  noNudge: `${MUTED} A Nudge would reach nobody.`,
};

interface Terms {
  opponent?: string;
  max?: number;
  opponentGoesFirst?: boolean;
}

async function start(request: Request, app: App, terms: Terms): Promise<void> {
  const { player, channelId } = request;
  const obstacle = terms.opponent === player ? WORDS.yourself : whyUnseen(request);
  if (obstacle !== undefined) return request.tell(obstacle);
  const players = terms.opponent === undefined ? [player] : [player, terms.opponent];
  const running = gameBetween(app, channelId, players);
  if (running) {
    const { max } = duelState.parse(running.state);
    return bringBack(request, app, running, (terms.max ?? max) === max ? undefined : WORDS.maxKept(max));
  }
  const launch = prepare(request, duel, { ...terms, challenger: player });
  if (launch) await challenge(request, app, launch, players);
}

export default {
  definition: new SlashCommandBuilder()
    .setName('duel')
    .setDescription("Find a friend's number before they find yours. Each may lie once")
    .addUserOption((option) => option.setName('opponent').setDescription('Whom you challenge (default: anyone here)'))
    .addIntegerOption(integerOption('max', `The highest number you may hide (default: ${USUAL_MAX})`, 2, LARGEST_MAX)),
  where: { withOthers: 'A duel takes two people: start one in a server, a group or a DM with a friend.' },
  who: 'everyone',

  run(request, options, app) {
    if (options.isBot('opponent')) return request.tell(WORDS.bot);
    const { max } = options.values;
    return start(request, app, { opponent: options.text('opponent'), max: max === undefined ? max : Number(max) });
  },

  actions: {
    // The button in /help.
    'duel-play': (request, _args, app) => start(request, app, {}),

    'duel-rematch'(request, [first, second, max], app) {
      const { player } = request;
      if (player !== first && player !== second) return request.tell(WORDS.notYours);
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
      if (running && running.id !== session.id) return request.tell(WORDS.dueling(session.owner));
      return press(request, app, 'accept', refIn(args));
    },

    'duel-nudge'(request, args, app) {
      // Someone who may not write here at all is told that instead.
      if (request.reply.isMuted && request.mayWrite) return request.tell(WORDS.noNudge);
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
