// Cards whose pictures are slow to draw.
import { expect, test } from 'vitest';
import { PLAYER } from './scripted-api.ts';
import { card, flashCard, setUp } from './support.ts';

const DRAWING_MS = 5000;
const RECAP = { sessionId: '', from: undefined, isLowPriority: true };

const withPicture = (line, delivery = {}) => ({
  ...card(line, delivery),
  picture: { figure: { kind: 'podium' }, alt: { spans: [line] } },
});
const recap = (line = 'recap') => withPicture(line, { ephemeral: true, durable: true });

function withSlowPainter() {
  const bot = setUp({ painter: { paint: () => bot.clock.sleep(DRAWING_MS).then(() => Buffer.alloc(1)) } });
  const uploads = () => bot.discord.requests.filter(({ files }) => files).map(({ kind }) => kind);
  return { ...bot, uploads };
}

test('a card that a player waits for is sent at once, and its picture follows', async () => {
  const { discord, post, pass, uploads } = withSlowPainter();
  const events = post(withPicture('over'), { isLast: true });
  await pass();
  expect([discord.screen(), events(), uploads()]).toEqual([['over'], ['sent'], []]);
  await pass(DRAWING_MS);
  expect([discord.screen(), uploads()]).toEqual([['over'], ['edit by channel']]);
});

test('an edit does not wait for its picture, even if nobody waits for the edit', async () => {
  const { discord, post, pass } = withSlowPainter();
  post(withPicture('over'), { isLowPriority: true, editTarget: { messageId: discord.create({}).id } });
  await pass();
  expect(discord.screen()).toEqual(['over']);
});

test("a post that waits for its picture holds up neither a flash in its channel nor that flash's hide", async () => {
  const { discord, post, pass, uploads } = withSlowPainter();
  post(recap(), RECAP);
  post(flashCard());
  await pass();
  expect(discord.screen()).toEqual(['4 8 15']);
  await pass(3000);
  expect(discord.screen()).toEqual(['Which?']);
  await pass(DRAWING_MS - 3000);
  expect([discord.screen(), uploads()]).toEqual([['Which?', 'recap'], ['post']]);
});

test('posts go without their pictures while ten are waiting for theirs', async () => {
  const { discord, post, pass, uploads } = withSlowPainter();
  for (let count = 1; count <= 11; count++) post(recap(`recap ${count}`), RECAP);
  await pass();
  expect(discord.screen()).toEqual(['recap 11']);
  await pass(4 * DRAWING_MS);
  expect([discord.screen().length, uploads().length]).toEqual([11, 10]);
});

test('a player who has their data deleted meanwhile is neither on the card nor in its picture', async () => {
  const { discord, outbox, post, pass, uploads } = withSlowPainter();
  post(recap({ named: PLAYER, name: 'Ada' }), RECAP);
  outbox.forget(PLAYER);
  await pass(2 * DRAWING_MS);
  expect(uploads()).toEqual(['edit by channel']);
  expect(JSON.stringify(discord.requests)).not.toMatch(new RegExp(`Ada|${PLAYER}`));
});

test('a shutdown does not wait for a picture, and leaves its card to the next start', async () => {
  const { discord, outbox, post, pass } = withSlowPainter();
  const events = post(recap(), RECAP);
  await outbox.drain();
  await pass(DRAWING_MS);
  expect([discord.kinds(), events()]).toEqual([[], []]);
});
