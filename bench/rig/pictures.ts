// Has the bot draw each picture that a player can bring about. The recap's podium comes only once a day.
import assert from 'node:assert/strict';
import type { Interaction, Message, OptionValues, Sandbox, User } from '../../src/sandbox/index.ts';
import { withDatabase } from './records.ts';
import type { Seat } from './stage.ts';

const REPLY_WITHIN_MS = 60_000;
/** This seed picks 188, and these guesses find it in as many tries as a usual game takes. */
const SEEDED = { seed: '99' };
const GUESSES = [100, 150, 175, 194, 184, 190, 188];

const replyTo = (discord: Sandbox, interaction: Interaction): Promise<Message> =>
  discord.replyTo(interaction, REPLY_WITHIN_MS);

const run = (discord: Sandbox, { player, channel }: Seat, name: string, options?: OptionValues): Promise<Message> =>
  replyTo(discord, discord.command(player, channel, name, options));

async function expectPicture(reply: Promise<Message>, what: string): Promise<void> {
  assert.equal((await reply).attachments.length, 1, `${what} came without its picture.`);
}

export const drawProfile = (discord: Sandbox, seat: Seat): Promise<void> =>
  expectPicture(run(discord, seat, 'stats'), '/stats');

/** Wins an unranked game of /guess in private, and returns the function that presses its Review. */
export async function prepareReview(discord: Sandbox, seat: Seat): Promise<() => Promise<void>> {
  let card = await run(discord, seat, 'guess', { ...SEEDED, private: true });
  for (const guess of GUESSES) card = await run(discord, seat, 'answer', { value: String(guess) });
  return () => expectPicture(replyTo(discord, discord.click(seat.player, card, 'Review')), 'A review');
}

export async function drawSharedDaily(discord: Sandbox, seat: Seat, databaseUrl: string): Promise<void> {
  await run(discord, seat, 'daily');
  const { data } = await withDatabase(databaseUrl, (db) =>
    db.selectFrom('daily_games').select('data').where('player_id', '=', seat.player.id).executeTakeFirstOrThrow(),
  );
  const { state } = JSON.parse(data) as { state: { secret: { target: number } } };
  const solved = await run(discord, seat, 'answer', { value: String(state.secret.target) });
  await expectPicture(replyTo(discord, discord.click(seat.player, solved, 'Share')), 'A shared daily');
}

/** Plays a duel that both players win with their first guess. */
export async function drawReplay(discord: Sandbox, seat: Seat): Promise<void> {
  const opponent = discord.addUser('opponent');
  const card = await run(discord, seat, 'duel', { opponent });
  await replyTo(discord, discord.click(opponent, card, 'Accept'));

  async function fillIn(player: User, label: string): Promise<void> {
    const click = discord.click(player, card, label);
    await click.answered;
    await replyTo(discord, discord.submitModal(click, '7'));
  }
  for (const label of ['Hide a number', 'Guess'])
    for (const player of [seat.player, opponent]) await fillIn(player, label);
  await discord.waitFor(() => card.attachments.length > 0, REPLY_WITHIN_MS);
}
