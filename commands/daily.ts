import { SlashCommandBuilder } from 'discord.js';
import { answer, openAnswerBox } from '../src/discord/answer.ts';
import type { App, Command } from '../src/discord/command.ts';
import { createRecent } from '../src/discord/recent.ts';
import type { Request } from '../src/discord/request.ts';
import { withStore } from '../src/discord/stored.ts';
import { nextDailyLine, sharedCard, solvedCard } from '../src/games/daily.ts';
import type { QuestionRef } from '../src/sessions/buttons.ts';
import { dailyId, dailyStart, solvedOn, todayFor, type Today } from '../src/sessions/daily.ts';
import { isBusy } from '../src/sessions/match.ts';
import { DAILY_WORDS } from '../src/sessions/objections.ts';
import { dailyOf } from '../src/store/dailies.ts';

const WORDS = {
  played:
    "You have had today's daily. Your data was deleted since, apart from a hashed marker that goes at the day's end.",
  shared: 'You have shared that already.',
};

const isFirstShareFrom = createRecent(500);

const refIn = ({ player }: Request, [day, tries]: string[]): QuestionRef => ({
  sessionId: dailyId(Number(day), player),
  question: Number(tries),
});

/** Today's daily if it is still to be played. Otherwise the player is told how things stand. */
async function unfinished(request: Request, app: App): Promise<Today | undefined> {
  const today = await withStore(request, app, () => todayFor(app.store, request.player, app.now()));
  if (today?.solved) void request.reply.show(solvedCard(today.solved), 'player');
  else if (today?.isSpent) request.tell(WORDS.played, nextDailyLine(today.day));
  else return today;
  return undefined;
}

export default {
  definition: new SlashCommandBuilder()
    .setName('daily')
    .setDescription("Play today's private game, in which I may lie once"),
  where: 'anywhere',
  who: 'everyone',

  async run(request, _options, app) {
    const today = await unfinished(request, app);
    if (!today) return;
    const started = await app.sessions.start(dailyStart(today, request.player, request.id, request.reply));
    // The store also refuses a start if the game was won, or deleted, in the moment since that look.
    if (started === 'notSaved' && !(await unfinished(request, app))) return;
    request.conclude(isBusy(started) ? 'broken' : started, dailyId(today.day, request.player));
  },

  actions: {
    // Cards from the first release have these two in place of `ask` and `submit`.
    'daily-ask': (request, args, app) => openAnswerBox(request, app, refIn(request, args)),
    'daily-submit': (request, args, app, typed) => answer(request, app, typed, refIn(request, args)),

    async 'daily-share'(request, [day], app) {
      const { player } = request;
      if (!request.mayWrite) return request.conclude('mayNotWrite');
      const found = await withStore(request, app, async () => ({
        row: await app.store.read((db) => dailyOf(db, player)),
      }));
      if (!found) return;
      const solved = solvedOn(found.row, Number(day));
      if (!solved) return request.tell(DAILY_WORDS.over);
      if (!isFirstShareFrom(request.messageId ?? request.id)) return request.tell(WORDS.shared);
      await request.reply.show(sharedCard(solved, player), 'channel');
    },
  },
} satisfies Command;
