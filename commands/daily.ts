import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { createRecent } from '../src/discord/recent.ts';
import { moveBy } from '../src/discord/request.ts';
import { withStore } from '../src/discord/stored.ts';
import { guessLabel, USUAL_RANGE } from '../src/games/guess/rules.ts';
import { answerDaily, dailyObjection, openDaily, sharedDaily, type Asked } from '../src/sessions/daily.ts';
import { NOTES } from '../src/sessions/notes.ts';

const isFirstShareFrom = createRecent(500);

const askedIn = ([day, tries]: string[]): Asked => ({ day: Number(day), tries: Number(tries) });

export default {
  definition: new SlashCommandBuilder()
    .setName('daily')
    .setDescription("Play today's private game, in which I may lie once"),

  async run(request, _options, app) {
    const card = await withStore(request, app, () => openDaily(app.store, request.player, Date.now()));
    if (card) await request.reply.show(card, 'player');
  },

  actions: {
    async 'daily-ask'(request, args, app) {
      const objection = await withStore(request, app, () =>
        dailyObjection(app.store, request.player, askedIn(args), Date.now()),
      );
      if (objection) await request.reply.show(objection, 'player');
      else request.reply.askInModal(['daily-submit', ...args], 'Daily', guessLabel(USUAL_RANGE));
    },

    async 'daily-submit'(request, args, app, typed) {
      const card = await withStore(request, app, () =>
        answerDaily(app.store, moveBy(request, typed), askedIn(args), Date.now()),
      );
      if (card) await request.reply.show(card, 'player');
    },

    async 'daily-share'(request, [day], app) {
      if (!request.mayWrite) return request.tell(NOTES.mayNotWrite);
      const card = await withStore(request, app, () => sharedDaily(app.store, request.player, Number(day)));
      if (!card) return;
      if (card.aside || isFirstShareFrom(request.messageId ?? request.id))
        await request.reply.show(card, card.aside ? 'player' : 'channel');
      else request.tell('You have shared that already.');
    },
  },
} satisfies Command;
