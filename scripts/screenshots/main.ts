// Renews the manual's pictures in docs/images/ by playing in the playground. Run it with `npm run screenshots`.
// It needs Chromium, on the PATH or at CHROMIUM_PATH, and a colour emoji font. The dates, the event's hash and the numbers
// of memory and the daily differ from run to run, so the manual does not quote them.
import type { Page } from 'playwright-core';
import { card, enter, goTo, numbersToTap, playAs, press, say, skipDay } from './actions.ts';
import { save, screenshot, screenshotWithPicture } from './images.ts';
import { withPlayground } from './playground.ts';

async function setup(page: Page): Promise<void> {
  await playAs(page, 'Mo');
  await say(page, '/setup timezone zone:New York');
  await say(page, '/setup allow channel:#games');
  await say(page, '/setup daily channel:#games');
  await say(page, '/setup champion role:@Champion');
  await say(page, '/setup show');
  await save('setup', await screenshot(card(page)));
}

/** The seed 99 hides 188. The game is left open for `review`. */
async function guess(page: Page): Promise<Buffer> {
  await playAs(page, 'Ada');
  await say(page, '/guess seed:99');
  await press(page, '100');
  await press(page, '150');
  const shot = await screenshot(card(page));
  await save('guess', shot);
  return shot;
}

/** docs/rules.md works out the skill of this game. */
async function review(page: Page): Promise<Buffer> {
  for (const number of [155, 178, 190, 184, 188]) await enter(page, 'Answer', number);
  await press(page, 'Review');
  await save('review', await screenshotWithPicture(card(page, 'Luck:')));
  return screenshot(card(page, 'Luck:').getByRole('img'));
}

async function memory(page: Page): Promise<void> {
  await say(page, '/memory');
  const numbers = await screenshot(card(page, 'The numbers for this round are:'));
  await save('memory', numbers, await screenshot(card(page, 'What was the')));
  await press(page, 'Stop');
}

async function mindreader(page: Page): Promise<void> {
  await say(page, '/mindreader');
  await press(page, 'Lower');
  await press(page, 'Higher');
  await save('mindreader', await screenshot(card(page)));
  await press(page, 'Stop');
}

async function duelTurn(page: Page, guesser: string, number: number, answer: 'Truth' | 'Lie'): Promise<void> {
  await enter(page, 'Guess', number);
  await playAs(page, guesser === 'Ada' ? 'Ben' : 'Ada');
  await press(page, answer);
}

async function duel(page: Page): Promise<Buffer> {
  await say(page, '/duel opponent:@Ben');
  await playAs(page, 'Ben');
  await press(page, 'Accept');
  await enter(page, 'Hide a number', 41);
  await playAs(page, 'Ada');
  await enter(page, 'Hide a number', 10);
  await duelTurn(page, 'Ada', 25, 'Truth');
  await duelTurn(page, 'Ben', 26, 'Lie');
  await enter(page, 'Guess', 38);
  const shot = await screenshot(card(page, 'Truth or Lie?'));
  await save('duel', shot);
  return shot;
}

/** `place` says which number button to tap: 0 is the first, and 0.5 the middle one, which plays best. */
async function solveDaily(page: Page, player: string, place: number): Promise<void> {
  await playAs(page, player);
  await say(page, '/daily');
  for (;;) {
    const numbers = await numbersToTap(page);
    const number = numbers[Math.floor(place * numbers.length)];
    if (number === undefined) return;
    await press(page, number);
  }
}

async function daily(page: Page): Promise<void> {
  await solveDaily(page, 'Ada', 0.5);
  await press(page, 'Share');
  await save('daily', await screenshotWithPicture(card(page, 'Solved in')));
}

async function recap(page: Page): Promise<void> {
  await solveDaily(page, 'Ben', 0.35);
  await solveDaily(page, 'Cleo', 0.7);
  // The recap comes at 9:00 tomorrow, which can be more than a day away.
  await skipDay(page);
  await skipDay(page);
  await save('recap', await screenshotWithPicture(card(page, 'recap of')));
}

async function event(page: Page): Promise<void> {
  await playAs(page, 'Mo');
  await say(page, '/event start prize:Pick the next movie');
  await save('event', await screenshot(card(page, 'Guess the number!')));
}

await withPlayground(async (page) => {
  await goTo(page, 'games');
  await setup(page);
  const guessCard = await guess(page);
  const reviewPicture = await review(page);
  await memory(page);
  await mindreader(page);
  const duelCard = await duel(page);
  await daily(page);
  await recap(page);
  await event(page);
  await save('readme', guessCard, reviewPicture, duelCard);
});
