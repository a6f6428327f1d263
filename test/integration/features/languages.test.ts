import { describe, expect, test } from 'vitest';
import { solveDaily } from '../../harness/daily.ts';
import { query } from '../../harness/database.ts';
import { sentence } from '../../harness/sentence.ts';
import { isPrivate, labels, nameOf, statsWithChart } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

function speaking(locale, player) {
  server.discord.setLocale(player.user, locale);
  return player;
}

const SEEDED = { seed: '99' };

describe('a public card', () => {
  test.each([
    ['en-GB', 'en', 'one hundred'],
    ['es-419', 'es', '¿es cien?'],
    ['es-ES', 'es', 'creo que 100'],
    ['pt-BR', 'pt-BR', 'acho que é cem'],
    ['fr', 'fr', "c'est 100 ?"],
    ['de', 'de', 'hundert'],
    ['ru', 'ru', 'сто'],
    ['ja', 'en', '１００'],
  ])("is in its starter's language, which for %s is %s, and stays so for %j", async (locale, code, typed) => {
    const player = speaking(locale, server.table().player);
    const card = await player.command('guess', SEEDED);
    expect(card.content).toContain(sentence(code, 'guess.opening'));
    expect(labels(card)).toContain(sentence(code, 'button.answer'));
    player.type(typed);
    expect((await player.next(sentence(code, 'guess.tooLow'))).content).toContain('100\u00a0🔼');
  });

  test("is in the server's once that is set, while a running game and private cards keep theirs", async () => {
    const { guild, player, join } = server.newGuild();
    const owner = speaking('fr', join('ManageGuild'));
    const [next, last] = [1, 2].map(() => server.table(server.discord.addChannel(guild), guild).as(player.user));
    await speaking('es-ES', player).command('guess', SEEDED);

    const set = await owner.command('setup language', { language: 'de' });
    expect(set.content).toContain(sentence('fr', 'setup.language.chosen', { language: 'Deutsch' }));
    expect((await player.command('answer', { value: '188' })).content).toContain(sentence('es', 'guess.correct'));
    expect((await next.command('guess')).content).toContain(sentence('de', 'guess.opening'));
    expect((await player.command('guess', { private: true })).content).toContain(sentence('es', 'guess.opening'));
    expect((await player.command('leaderboard')).content).toContain(sentence('de', 'board.empty'));
    expect((await statsWithChart(player)).content).toContain(sentence('es', 'stats.title.bests'));
    const stats = await statsWithChart(owner, { player: player.user });
    expect(stats.content).toContain(sentence('de', 'stats.title.bests'));
    expect(stats.attachments[0].description).toContain(sentence('de', 'picture.games'));

    expect((await owner.command('setup language')).content).toContain(sentence('fr', 'setup.language.none'));
    expect((await last.command('guess')).content).toContain(sentence('es', 'guess.opening'));
  });

  test("that shares a daily is in the server's, though the daily was in its player's", async () => {
    const { player, join } = server.newGuild();
    await join('ManageGuild').command('setup language', { language: 'fr' });
    const solved = await solveDaily(speaking('ru', player), (sql) => query(server, sql));
    expect(solved.content).toContain(sentence('ru', 'daily.streak', { days: 1 }));
    const shared = await player.click(solved, sentence('ru', 'button.share'));
    expect([isPrivate(shared), labels(shared)]).toEqual([false, [sentence('fr', 'button.play')]]);
  });

  test("that answers a mention is in the server's, or in the one that its writer was last seen with", async () => {
    const { player, join } = server.newGuild();
    await speaking('pt-BR', player).command('help');
    player.type(`<@${server.discord.botId}>`);
    expect(isPrivate(await player.next(sentence('pt-BR', 'help.typing')))).toBe(false);
    await join('ManageGuild').command('setup language', { language: 'ru' });
    join().type(`<@${server.discord.botId}>`);
    await player.next(sentence('ru', 'help.typing'));
  });
});

describe('what one player sees of a game in another language is in their own:', () => {
  test('a refusal, the answer modal and a review', async () => {
    const { player, join } = server.table();
    const other = speaking('ru', join());
    const card = await speaking('de', player).command('guess', SEEDED);
    const answer = sentence('de', 'button.answer');
    const refusal = await other.answer(card, 5, answer);
    expect(refusal.content).toBe(sentence('ru', 'game.belongsTo', { player: nameOf(player) }));

    const click = server.discord.click(speaking('fr', player).user, card, answer);
    expect((await click.answered).modal.title).toBe(sentence('fr', 'guess.name'));
    expect((await server.discord.replyTo(server.discord.submitModal(click, '12,5'))).content).toBe(
      sentence('fr', 'hint.numberAlone'),
    );
    const ending = await player.answer(card, 188, answer);
    expect(ending.content).toContain(sentence('de', 'guess.correct'));
    expect((await other.click(ending, sentence('de', 'button.review'))).content).toContain(
      sentence('ru', 'review.skill', { skill: 91 }),
    );
  });

  test("an event's verdict and its status, and whatever language they guess in is read", async () => {
    const { player, join } = server.table();
    const host = speaking('en-US', join('ManageEvents'));
    await host.command('event start', { number: 777, cooldown: 0, duration: '2 horas' });
    await player.next('Guess the number!');
    const miss = await speaking('pt-BR', player).command('answer', { value: '5' });
    expect([isPrivate(miss), miss.content]).toEqual([true, sentence('pt-BR', 'event.miss', { guess: 5 })]);
    expect((await player.command('event status')).content).toContain(sentence('pt-BR', 'event.running'));
    player.type('cinquenta');
    player.type('!bet 50');
    player.type('acho que é 777');
    await player.next('wins, after 3 guesses in all!');
  });

  test('why options make no game, and which permission is missing', async () => {
    const player = speaking('de', server.table().player);
    expect((await player.command('guess', { min: 300 })).content).toBe(
      sentence('de', 'options.minAboveMax', { min: 300, max: 200 }),
    );
    expect((await player.command('event end')).content).toContain(
      `${sentence('de', 'permission.ManageEvents')} oder ${sentence('de', 'permission.ManageGuild')}`,
    );
  });
});

test('yes and no are understood in any language, whatever the card says', async () => {
  const player = speaking('de', server.table().player);
  await player.command('mindreader');
  for (const [typed, key, values] of [
    ['nein', 'mindreader.isLess', { than: 50 }],
    ['oui', 'mindreader.isIt', { guess: 25 }],
    ['больше', 'mindreader.isIt', { guess: 37 }],
    ['sim', 'mindreader.win'],
  ]) {
    player.type(typed);
    await player.next(sentence('de', key, values));
  }
});

test('choices are translated, and their values are not', () => {
  const { options } = server.discord.commands().find(({ name }) => name === 'guess');
  expect(options[0].choices.at(-1)).toMatchObject({
    name: 'liar',
    value: 'liar',
    name_localizations: { de: sentence('de', 'mode.liar'), 'es-419': sentence('es', 'mode.liar') },
  });
});

test("a restart keeps each game's language and the server's, and covers numbers in theirs", async () => {
  const { guild, player, join } = server.newGuild();
  const elsewhere = speaking('ru', server.table().player);
  await speaking('es-ES', player).command('guess', SEEDED);
  await join('ManageGuild').command('setup language', { language: 'fr' });
  await player.command('daily');
  await elsewhere.command('memory', { seconds: 30 });

  await server.restart();
  await player.next(sentence('es', 'game.restarted'));
  await elsewhere.next(sentence('ru', 'flash.cover'));
  player.type('ciento ochenta y ocho');
  await player.next(sentence('es', 'guess.correct'));
  expect((await player.command('answer', { value: '0' })).content).toContain(sentence('es', 'guess.tooLow'));
  const other = server.table(server.discord.addChannel(guild), guild).player;
  expect((await other.command('guess')).content).toContain(sentence('fr', 'guess.opening'));
});
