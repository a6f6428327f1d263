import type { App, Command } from '../src/discord/interactions/command.ts';
import { slashCommand } from '../src/discord/interactions/definition.ts';
import { FORCED_EPHEMERAL } from '../src/discord/interactions/permissions.ts';
import { moveBy, type Request } from '../src/discord/interactions/request.ts';
import type { QuestionRef } from '../src/engine/buttons.ts';
import { creditDaily } from '../src/engine/credit.ts';
import { isBusy } from '../src/engine/match.ts';
import { dayOf, sharedCard, solvedCard } from '../src/features/daily/game/daily.ts';
import { spentLines, tellIfSpent } from '../src/features/daily/handlers.ts';
import { dailyId, dailyStart, setShared, todayFor, type Today } from '../src/features/daily/storage.ts';
import { answer, openAnswerModal } from '../src/features/play/answer.ts';
import { withStore } from '../src/features/with-store.ts';
import { t } from '../src/view/text.ts';

const refIn = ({ player }: Request, [day, tries]: string[]): QuestionRef => ({
  sessionId: dailyId(Number(day), player),
  question: Number(tries),
});

/** Empty where the bot is no member. */
const serverOf = ({ guildId, isUserInstall }: Request): string => (isUserInstall ? '' : guildId);

/** Today's daily if it is still to be played. Otherwise the player is told how things stand. */
async function unfinished(request: Request, app: App): Promise<Today | undefined> {
  const today = await withStore(request, app, () => todayFor(app.store, request.player, app.now()));
  if (today?.solved) void request.reply.show(solvedCard(today.solved), 'ephemeral');
  else if (today?.isSpent) request.tell(...spentLines(today.day));
  else return today;
  return undefined;
}

async function play(request: Request, app: App): Promise<void> {
  const today = await unfinished(request, app);
  if (!today) return;
  const { player: owner, id: interactionId, reply, language } = request;
  const started = await app.engine.start(
    dailyStart(today, serverOf(request), { owner, interactionId, reply, language }),
  );
  // The store also refuses a start if the game was won, or deleted, in the moment since that look.
  if (started === 'notSaved' && !(await unfinished(request, app))) return;
  request.conclude(isBusy(started) ? 'broken' : started, dailyId(today.day, request.player));
}

async function share(request: Request, app: App, day: number): Promise<void> {
  const { player, channelId, reply } = request;
  if (!request.mayWrite) return request.conclude('mayNotWrite');
  if (reply.isForcedEphemeral) return request.tell(FORCED_EPHEMERAL);
  const set = (isShared: boolean): ReturnType<typeof setShared> =>
    app.store.write(async (db) => {
      const solved = await setShared(db, dailyId(day, player), channelId, isShared);
      const [guild_id, now] = [serverOf(request), app.now()];
      // A day that is over has had its recap.
      if (isShared && typeof solved === 'object' && guild_id !== '' && day >= dayOf(now))
        await creditDaily(db, app, {
          day,
          guild_id,
          player_id: player,
          tries: solved.tries,
          solved: 1,
          played_at: now,
        });
      return solved;
    });
  await withStore(request, app, async () => {
    const solved = await set(true);
    if (solved === undefined) {
      if (!(await tellIfSpent(request, app))) request.tell(t('daily.over'));
      return;
    }
    if (solved === 'unchanged') return request.tell(t('daily.sharedAlready'));
    // After a deferral only the player would see it.
    const card = sharedCard(solved, { named: player, name: app.names.heldIn(request.guildId)(player) });
    const isShown = reply.canBePublic() && ((await reply.show(card, 'public')) ?? reply.status() === 'unsure');
    if (isShown) return;
    await set(false);
    request.tell(t('daily.tooSlow'));
  });
}

export default {
  definition: slashCommand('daily', t('command.daily')),
  where: 'anywhere',
  who: 'everyone',

  run: (request, _options, app) => play(request, app),

  actions: {
    'daily-play': (request, _args, app) => play(request, app),
    'daily-share': (request, [day], app) => share(request, app, Number(day)),
    // Cards from the first release have these two in place of `ask` and `submit`.
    'daily-ask': (request, args, app) => openAnswerModal(request, app, refIn(request, args)),
    'daily-submit': (request, args, app, typed) => answer(request, app, moveBy(request, typed), refIn(request, args)),
  },
} satisfies Command;
