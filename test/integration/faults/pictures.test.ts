// Pictures that the outbox sends: a duel's replay and the recap's podium. Their cards must not depend on them.
// Virtual time stands still while a picture is drawn, so slow drawing is tested in test/unit/outbox and test/e2e/faults.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { QUESTION } from '../../harness/cards.ts';
import { solveDaily } from '../../harness/daily.ts';
import { query } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { BAD_GATEWAY, BLOCKING_PAGE } from '../../harness/faults.ts';
import { eventually, labels, solve } from '../../harness/server.ts';
import { openServer, ownServer } from '../../harness/virtual/server.ts';
import { jumpTo } from '../../harness/virtual/time.ts';
import { isUpload } from './requests-sent.ts';

const HANG = { kind: 'hang' };
const UPLOAD_FAULTS = [
  ['hangs', HANG],
  ['fails', BAD_GATEWAY],
  ['is too large', { kind: 'error', code: 40005 }],
  ['is limited in the server', { kind: 'error', code: 400001 }],
  ['is stopped by Cloudflare', BLOCKING_PAGE],
];
/** Longer than any upload is waited for. */
const A_WHILE_MS = 70_000;

/** Makes uploads fail, and returns a function that counts those that it has met. */
function strikeUploads({ discord }, fault, times = Infinity) {
  let hits = 0;
  discord.inject({ match: (request) => isUpload(request) && ++hits > 0, fault, times });
  return () => hits;
}

const denyAttachFiles = ({ discord }, channel) =>
  discord.setOverwrite(channel, discord.botId, { deny: ['AttachFiles'] });

/** A server whose bot cannot load the library. It logs that as a fault of its own, which `ownServer` does not allow. */
async function withoutLibrary({ onTestFinished }, options = {}) {
  const server = await openServer(options);
  vi.stubEnv('NAPI_RS_NATIVE_LIBRARY_PATH', join(server.folder, 'missing.node'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return server.close();
  });
  return server;
}

/** Plays a round of /memory, and checks that neither its flash nor its verdict had to wait. */
async function expectPromptRound(player) {
  const card = await player.command('memory', { rounds: 1, seconds: 1 });
  await player.next(QUESTION);
  expect(card.revisions[1].at - card.revisions[0].at).toBeCloseTo(1000, -2);
  const { createdAt } = player.type(String(solve(card)));
  expect((await player.next('You got 1 out of 1 right.')).createdAt - createdAt).toBeLessThan(100);
}

describe("a duel's ending", () => {
  /** Ada has hit Ben's number, and it is Ben's last guess. */
  async function nearlyOver(server) {
    const { player: ada, join, channel } = server.table();
    const ben = join();
    const card = await duelIn({ ada, ben });
    await ada.answer(card, 30, 'Guess');
    return { ada, ben, card, channel };
  }

  async function expectEndingAtOnce({ ben, card }) {
    const sentAt = Date.now();
    await ben.answer(card, 10, 'Guess');
    const ending = card.revisions.find((revision) => labels(revision).includes('Rematch'));
    expect([ending.attachments, ending.at - sentAt < 100]).toEqual([[], true]);
    return ending;
  }

  /** Ben resigns after the duel's tokens have expired, so only the channel leads to its card. */
  async function resignLate({ discord }, { ben, card }) {
    const question = await ben.click(card, 'Resign');
    discord.expireTokens();
    await ben.click(question, 'Resign');
    await eventually(() => expect(labels(card)).toEqual(['Rematch']));
  }

  test('shows at once, and gets its replay by an edit that changes nothing else', async (context) => {
    const server = await ownServer(context);
    const duel = await nearlyOver(server);
    const { content, buttons, accent } = await expectEndingAtOnce(duel);
    await eventually(() => expect(duel.card.attachments).toHaveLength(1));
    expect(duel.card).toMatchObject({ content, buttons, accent, attachments: [{ contentType: 'image/png' }] });
    expect(duel.card.attachments[0].description).toContain(duel.ada.user.name);
    expect(duel.ada.sees()).toEqual([duel.card]);
  });

  test('gets it in a group too', async (context) => {
    const table = (await ownServer(context)).visit();
    const card = await duelIn(table);
    await table.ada.answer(card, 30, 'Guess');
    await expectEndingAtOnce({ ...table, card });
    await eventually(() => expect(card.attachments).toHaveLength(1));
  });

  test.for(UPLOAD_FAULTS)('stays whole if the upload %s, and holds up no game', async ([, fault], context) => {
    const server = await ownServer(context);
    const duel = await nearlyOver(server);
    const uploads = strikeUploads(server, fault);
    const ending = await expectEndingAtOnce(duel);
    await server.discord.waitFor(uploads);
    await expectPromptRound(duel.ada);
    await sleep(A_WHILE_MS);
    expect([duel.card.revisions.at(-1), uploads()]).toEqual([ending, 1]);
  });

  test('gets it by its token without Attach Files, but is not refused an upload by the channel', async (context) => {
    const server = await ownServer(context);
    const [byToken, byChannel] = [await nearlyOver(server), await nearlyOver(server)];
    for (const { channel } of [byToken, byChannel]) denyAttachFiles(server, channel);
    await expectEndingAtOnce(byToken);
    await eventually(() => expect(byToken.card.attachments).toHaveLength(1));
    await resignLate(server, byChannel);
    await sleep(A_WHILE_MS);
    expect(server.discord.requests.filter(isUpload).map(({ channelId }) => channelId)).toEqual([byToken.channel.id]);
  });

  test("gets it by the channel without taking the edit that a flash's hide needs", async (context) => {
    const server = await ownServer(context, { rateLimits: { channel: { limit: 2, windowMs: 10_000 } } });
    const duel = await nearlyOver(server);
    const flash = await duel.ada.command('memory', { rounds: 1, seconds: 3 });
    await resignLate(server, duel);
    await duel.ada.next(QUESTION);
    expect(flash.revisions[1].at - flash.revisions[0].at).toBeCloseTo(3000, -2);
    await eventually(() => expect(duel.card.attachments).toHaveLength(1));
    expect(server.discord.requests.filter(({ status }) => status === 429)).toEqual([]);
  });

  test('stays whole without the library', async (context) => {
    const server = await withoutLibrary(context);
    const duel = await nearlyOver(server);
    const ending = await expectEndingAtOnce(duel);
    await server.bot.printed(/Could not draw a picture/);
    await sleep(A_WHILE_MS);
    expect(duel.card.revisions.at(-1)).toBe(ending);
  });
});

describe('the recap', () => {
  /** With no nonce to fall back on, a second post would show. */
  const NO_NONCES = { nonceWindowMs: 1 };

  /** A server in which one player has solved the daily. `turnDay` makes its recap due. */
  async function community(context, open = ownServer, options = NO_NONCES) {
    // It is a Monday, so the recap has no week's champion.
    jumpTo(Date.parse('2031-03-03T12:00Z'));
    const server = await open(context, options);
    const { player, join, channel } = server.table();
    const owner = join('ManageGuild');
    await owner.command('setup daily', { channel });
    await solveDaily(player, (sql) => query(server, sql));
    const recaps = () => player.sees().filter(({ content }) => content.includes('recap of'));
    return {
      server,
      player,
      channel,
      recaps,
      async turnDay() {
        jumpTo(Date.parse('2031-03-04T00:59:59Z'));
        // The bot learns the time from the ids that it receives.
        await owner.command('help');
      },
      /** Checks that there is one whole recap in the end, with so many pictures, and returns it. */
      async expectOne(pictures) {
        await player.next('recap of');
        await sleep(A_WHILE_MS);
        expect(recaps().map((recap) => [labels(recap), recap.attachments.length])).toEqual([[['Play'], pictures]]);
        expect(query(server, 'select id from deliveries')).toEqual([]);
        return recaps()[0];
      },
    };
  }

  test('is posted with its podium, in one request', async (context) => {
    const { player, turnDay, expectOne } = await community(context);
    await turnDay();
    const { revisions, attachments } = await expectOne(1);
    expect([revisions.length, attachments[0].description]).toEqual([1, expect.stringContaining(player.user.name)]);
  });

  test('comes without it where the bot lacks Attach Files, and tries no upload', async (context) => {
    const { server, channel, turnDay, expectOne } = await community(context);
    denyAttachFiles(server, channel);
    await turnDay();
    await expectOne(0);
    expect(server.discord.requests.filter(isUpload)).toEqual([]);
  });

  test('comes without it if the library is missing', async (context) => {
    const { server, turnDay, expectOne } = await community(context, withoutLibrary);
    await turnDay();
    await expectOne(0);
    expect(server.bot.output()).toContain('Could not draw a picture');
  });

  test.for(UPLOAD_FAULTS)('comes without it if every upload %s', async ([, fault], context) => {
    const { server, turnDay, expectOne } = await community(context);
    const uploads = strikeUploads(server, fault);
    await turnDay();
    await expectOne(0);
    expect(uploads()).toBe(2);
  });

  test.for([
    ['is lost', HANG],
    ['works without a response', { ...HANG, afterApplying: true }],
    ['arrives after the card was posted without it', { kind: 'delay', ms: 8000 }],
  ])('is posted once, and has its podium, if the first upload %s', async ([, fault], context) => {
    const { server, turnDay, expectOne } = await community(context, ownServer, {});
    strikeUploads(server, fault, 1);
    await turnDay();
    await expectOne(1);
  });

  test.for([
    ['before its upload has arrived', HANG],
    ['after its upload has worked', { ...HANG, afterApplying: true }],
  ])('is posted once, and has its podium, if the bot is killed %s', async ([, fault], context) => {
    const { server, turnDay, expectOne } = await community(context);
    let release;
    // The gateway's echo must not reach the bot either.
    const match = (request) => isUpload(request) && Boolean((release = server.discord.holdEvents()));
    server.discord.inject({ match, fault });
    await turnDay();
    await server.discord.waitFor(() => release);
    await server.restart('SIGKILL', release);
    await expectOne(1);
  });

  test('holds up no flash and no move in its channel while its upload hangs', async (context) => {
    const { server, player, turnDay, recaps, expectOne } = await community(context, ownServer, {});
    const uploads = strikeUploads(server, HANG, 1);
    await turnDay();
    await server.discord.waitFor(uploads);
    await expectPromptRound(player);
    expect(recaps()).toEqual([]);
    await expectOne(1);
  });

  test('waits for a flash in its channel, and gets its podium afterwards', async (context) => {
    const { player, turnDay, expectOne } = await community(context);
    await turnDay();
    const flash = await player.command('memory', { rounds: 1, seconds: 10 });
    const recap = await expectOne(1);
    expect(flash.revisions[1].at - flash.revisions[0].at).toBeCloseTo(10_000, -2);
    expect(recap.createdAt).toBeGreaterThan(flash.revisions[1].at);
  });
});
