import { expect } from 'vitest';
import { PLAYERS, startMatch } from './match.ts';

const MAX_TURNS = 500;

/** Makes the game's own valid move, or lets time pass if it has none. Returns whether it moved. */
function takeTurn(match, game, players) {
  const before = match.step;
  const player = players.find((one) => game.autoplay(match.state(), one) !== undefined);
  if (player === undefined) {
    if (before.cards.at(-1)?.delivery?.flash) match.hide();
    else match.wait();
    return false;
  }
  const text = game.autoplay(match.state(), player);
  const said = match.say(text, { player, via: 'interaction' });
  expect(match.step, `"${text}" should count, and got: ${said}`).not.toBe(before);
  if (match.step.endsFlash) match.send({ kind: 'shown', at: match.now });
  return true;
}

/** Plays a game by valid moves alone. They have to count, and to bring it to an end that was earned. */
export function playToTheEnd(game, seed = undefined, afterEachTurn = undefined) {
  const match = startMatch(game, { seed });
  let moves = 0;
  for (let turn = 0; turn < MAX_TURNS && !match.isOver(); turn++) {
    // In a crowd it is someone new each time, whom no cooldown holds back.
    const players = game.audience === 'crowd' ? [String(100_000_000_000_000_000n + BigInt(turn))] : PLAYERS;
    moves += Number(takeTurn(match, game, players));
    afterEachTurn?.(match);
  }
  expect(match.isOver(), 'it should end').toBe(true);
  expect(moves, 'moves that counted').toBeGreaterThan(0);
  expect(match.results.length, 'results').toBeGreaterThan(0);
  for (const { outcome } of match.results) expect(outcome).toBeOneOf(['won', 'lost', 'finished']);
  return match;
}
