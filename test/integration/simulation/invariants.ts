// What has to be true of every game once the storm is over.
import { expect } from 'vitest';
import { showsNumbers } from '../../harness/cards.ts';
import { numbersIn } from './players.ts';

const isEnding = ({ content, buttons }) =>
  buttons.some(({ label }) => label === 'Play again' || label === 'Rematch') || content.includes('Salt:');

function checkShownOnce({ seen, isDaily }, isKept) {
  const messagesWith = (isWanted) => new Set(seen.filter(isWanted).map(({ message }) => message)).size;
  // An ending that no token could show waits for the next press, and a daily's for its command.
  expect(messagesWith(isEnding), 'endings').toBeOneOf(isKept || isDaily ? [0, 1] : [1]);
  const { message } = seen.findLast(isEnding) ?? {};
  if (message && message.deletedAt === undefined) expect(isEnding(message), 'the ending is still on screen').toBe(true);
  const nonces = [...new Set(seen.map(({ message }) => message))].flatMap(({ nonce }) => nonce ?? []);
  expect(new Set(nonces).size, 'one message a nonce').toBe(nonces.length);
}

function checkNumbers({ seen }, revisions) {
  expect(seen.map(({ message }) => message).filter(showsNumbers), 'numbers left on screen').toEqual([]);
  const dealt = (state) => String(state.secret.digits ?? state.secret.numbers);
  const states = revisions.map(({ state }) => state).filter(({ deals }) => deals !== undefined);

  for (const numbers of new Set(states.map(dealt))) {
    const showings = seen.filter(({ content }) => String(numbersIn(content)) === numbers);
    const deals = new Set(states.filter((state) => dealt(state) === numbers).map((state) => state.deals));
    expect(new Set(showings.map(({ message }) => message)).size, `messages with ${numbers}`).toBeLessThanOrEqual(
      deals.size,
    );
    if (!states.some((state) => state.phase === 'asking' && dealt(state) === numbers)) continue;
    const wasAsked = showings.some((shown) =>
      shown.message.revisions.some(({ at, content }) => at > shown.at && content.includes('What was the')),
    );
    expect(wasAsked, `answers were taken on ${numbers}, so its question showed`).toBe(true);
  }
}

function checkRefusals({ moves }, revisions) {
  const counted = new Set(revisions.map(({ lastMove }) => lastMove));
  // A note alone. A longer reply may carry the note for an earlier typed move above its own verdict.
  const refused = moves.filter(({ reply }) => /^.*(so (it|that) did not count|changed nothing).*$/.test(reply()));
  expect(
    refused.filter(({ id }) => counted.has(id)),
    'moves that counted although they were refused',
  ).toEqual([]);
}

/** An event is dropped unseen if Discord does not confirm the answer to its host. */
function neverBegan({ kind, seen, start }) {
  const told = start.outcome?.message?.content;
  return kind === 'event' && seen.length === 0 && (told === undefined || told.includes('has not started'));
}

export function checkGame(game, ledger) {
  const { outcomes, hasManyResults, check } = game.player;
  const [results, revisions] = [ledger.results(game), ledger.revisions(game)];
  expect(ledger.isOpen(game), 'the game is stuck').toBe(false);
  if (neverBegan(game)) return expect(results, 'results of an event that never began').toEqual([]);
  // Nothing but its first reply can open a game through a user install.
  if (game.isUserInstall && game.seen.length === 0)
    return expect(results.filter(({ outcome }) => outcome !== 'interrupted')).toEqual([]);
  if (!hasManyResults) expect(results, 'results').toHaveLength(1);
  for (const result of results) expect(result.outcome).toBeOneOf(game.wasStopped ? [...outcomes, 'quit'] : outcomes);
  checkShownOnce(game, ledger.hasUnseenEnding(game));
  checkNumbers(game, revisions);
  checkRefusals(game, revisions);
  check(game, results, revisions);
}

/** All that happened in a game, for whoever has to find out what went wrong. */
export function storyOf(game, { requests }) {
  const moment = (id) => Number(BigInt(id) >> 22n) + 1_420_070_400_000;
  const lines = [
    ...game.moves.map(({ id, text, isTyped }) => [moment(id), `> ${text}${isTyped ? ' (typed)' : ''}`]),
    ...game.seen.map(({ at, message, content }) => [at, `${message.id.slice(-6)} ${JSON.stringify(content)}`]),
    ...requests
      .filter(({ channelId }) => channelId === game.channel.id)
      .map(({ at, route, status, code }) => [at, `  ${route} ${status} ${code ?? ''}`]),
  ];
  const story = lines
    .sort(([a], [b]) => a - b)
    .map(([at, line]) => `${Math.round(at - moment(game.start.id))} ${line}`);
  return [
    `${game.isPrivate ? 'private ' : ''}${game.kind} in a ${game.channel.kind} channel${game.isUserInstall ? ' without the bot' : ''}`,
    ...story.slice(0, 150),
  ].join('\n');
}
