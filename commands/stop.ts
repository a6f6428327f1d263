import { PermissionFlagsBits } from 'discord.js';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { slashCommand } from '../src/discord/interactions/definition.ts';
import type { Request } from '../src/discord/interactions/request.ts';
import { NO_QUESTION, type QuestionRef } from '../src/engine/buttons.ts';
import { policyOf } from '../src/engine/policy.ts';
import { wordsFor } from '../src/engine/rejections.ts';
import type { Session } from '../src/engine/session.ts';
import { showUnseenEnding } from '../src/features/play/ending.ts';
import { whoIsPlaying } from '../src/features/play/launch.ts';
import { askWhich, isFirstChoice, mayAnswer } from '../src/features/play/which.ts';
import type { StopReason } from '../src/games/game.ts';
import { t } from '../src/view/text.ts';

const OVERDUE_MS = 10 * 60_000;

function rightToStop(request: Request, session: Session, now: number): StopReason | undefined {
  if (session.owner === request.player) return 'player';
  // A DM has no moderators.
  if (request.place !== 'dm' && request.playerHas(PermissionFlagsBits.ManageMessages)) return 'moderator';
  return now - session.heldSince >= OVERDUE_MS ? 'overdue' : undefined;
}

/** A choice that is refused leaves the question open for the other. With a `ref` the press was on the game's card. */
async function stop(request: Request, session: Session, { engine, now }: App, ref?: QuestionRef): Promise<void> {
  if (policyOf(session.game).outranks) return request.tell(t('stop.event'));
  const why = rightToStop(request, session, now());
  if (why && !ref && request.reply.source && !isFirstChoice(request)) return;
  if (why) return request.conclude(await engine.command(session, { kind: 'stop', why }, { reply: request.reply, ref }));
  const countdown = { countdown: session.heldSince + OVERDUE_MS };
  request.tell(
    whoIsPlaying(session),
    request.place === 'dm' ? t('stop.notYetInDm', { countdown }) : t('stop.notYet', { countdown }),
  );
}

export default {
  definition: slashCommand('stop', t('command.stop')),
  where: 'anywhere',
  who: 'everyone',

  async run(request, _options, app) {
    const { channelId, player } = request;
    const [own, shared] = [app.engine.at(channelId, player), app.engine.at(channelId)];
    if (own && shared && (mayAnswer(shared, player) || rightToStop(request, shared, app.now())))
      return askWhich(request, t('which.stop'), [own, shared], ({ id }) => ['stop-in', id]);
    const session = own ?? shared;
    if (session) return stop(request, session, app);
    if (app.engine.pairsWith(channelId, player).length > 0) return request.conclude('byButtons');
    request.tell(wordsFor('noGame'), { small: t('stop.daily') });
  },

  actions: {
    async stop(request, [sessionId = ''], app) {
      const ref = { sessionId, question: NO_QUESTION };
      const session = app.engine.find(request.channelId, request.player, ref);
      if (session) await stop(request, session, app, ref);
      else if (!(await showUnseenEnding(request, app, sessionId))) request.conclude('over');
    },

    async 'stop-in'(request, [sessionId = ''], app) {
      const session = app.engine.find(request.channelId, request.player, { sessionId });
      return session ? stop(request, session, app) : request.conclude('over');
    },
  },
} satisfies Command;
