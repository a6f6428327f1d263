import { PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import type { App, Command } from '../src/discord/command.ts';
import { whoIsPlaying } from '../src/discord/launch.ts';
import type { Request } from '../src/discord/request.ts';
import { askWhich, isFirstChoice, mayAnswer } from '../src/discord/which.ts';
import type { StopReason } from '../src/games/game.ts';
import { wordsFor } from '../src/sessions/objections.ts';
import { policyOf } from '../src/sessions/policy.ts';
import type { Session } from '../src/sessions/session.ts';

const OVERDUE_MS = 10 * 60_000;

const WORDS = {
  which: 'Two games are open to you here. Which one should I stop?',
  event: '/stop does not end an event. Its hosts can, with /event end.',
  daily: 'A daily needs no stopping: it stays open until the day ends.',
};

function rightToStop(request: Request, session: Session, now: number): StopReason | undefined {
  if (session.owner === request.player) return 'player';
  if (request.playerHas(PermissionFlagsBits.ManageMessages)) return 'moderator';
  return now - session.heldSince >= OVERDUE_MS ? 'overdue' : undefined;
}

/** A choice that is refused leaves the question open for the other. */
async function stop(request: Request, session: Session, { sessions, now }: App): Promise<void> {
  if (policyOf(session.game).outranks) return request.tell(WORDS.event);
  const why = rightToStop(request, session, now());
  if (why && request.reply.source && !isFirstChoice(request)) return;
  if (why) return request.conclude(await sessions.command(session, { kind: 'stop', why }, request.reply));
  const anyoneMay = { countdown: session.heldSince + OVERDUE_MS };
  request.tell(whoIsPlaying(session), [
    'Only they or someone with Manage Messages can stop it now. Anyone can ',
    anyoneMay,
    '.',
  ]);
}

export default {
  definition: new SlashCommandBuilder().setName('stop').setDescription('End the game in this channel'),
  where: 'anywhere',
  who: 'everyone',

  async run(request, _options, app) {
    const { channelId, player } = request;
    const [own, shared] = [app.sessions.at(channelId, player), app.sessions.at(channelId)];
    if (own && shared && (mayAnswer(shared, player) || rightToStop(request, shared, app.now())))
      return askWhich(request, WORDS.which, [own, shared], ({ id }) => ['stop-in', id]);
    const session = own ?? shared;
    return session ? stop(request, session, app) : request.tell(wordsFor('noGame'), { small: WORDS.daily });
  },

  actions: {
    async 'stop-in'(request, [sessionId = ''], app) {
      const session = app.sessions.find(request.channelId, request.player, { sessionId });
      return session ? stop(request, session, app) : request.conclude('over');
    },
  },
} satisfies Command;
