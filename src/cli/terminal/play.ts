// `hunch play`: runs a game on the console, without Discord or a database.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Input, Step } from '../../games/game.ts';
import { guess } from '../../games/guess/solo.ts';
import { advance, begin } from '../../games/play.ts';
import { ENGLISH, LANGUAGES } from '../../i18n/languages.ts';
import { isWordFor } from '../../i18n/typed/word-for.ts';
import { HostError } from '../../platform/host-error.ts';
import type { Card } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import { CONSOLE_GAMES, consoleChoices } from './games.ts';
import { openKeyboard, type Keyboard } from './keyboard.ts';
import { cardText, wipe } from './screen.ts';

const STOP: Input = { kind: 'stop', why: 'player' };

const print = (card: Card, language: string): void => void process.stdout.write(`${cardText(card, language)}\n`);

/** Waits for `ms`. Resolves with false if the player interrupts the wait. */
const wait = (keyboard: Keyboard, ms: number): Promise<boolean> =>
  Promise.race([sleep(Math.max(ms, 0), true), keyboard.interrupted.then(() => false)]);

async function readMove(keyboard: Keyboard): Promise<Input> {
  const text = await keyboard.nextLine();
  if (text === undefined || isWordFor('stop', text)) return STOP;
  // Nobody else is talking here, so every line is meant for the game.
  return { kind: 'move', player: '', id: '0', text, via: 'mention', sentAt: Date.now() };
}

/**
 * Prints a step's cards, and waits out a flash or a pause. Returns the next input, unless that is the player's move.
 */
async function present(step: Step, keyboard: Keyboard, language: string): Promise<Input | undefined> {
  for (const card of step.cards) print(card, language);
  const last = step.cards.at(-1);
  const flash = last?.delivery?.flash;
  if (flash) {
    const waitedToEnd = await wait(keyboard, flash.ms ?? 0);
    keyboard.discardEarly();
    process.stdout.write(wipe(process.stdout.isTTY));
    if (!waitedToEnd) return STOP;
    print(flash.then, language);
    return { kind: 'shown', at: Date.now() };
  }
  const isPause = last !== undefined && !last.prompt && !('over' in step);
  if (!isPause) return undefined;
  return (await wait(keyboard, step.wakeAt - Date.now())) ? { kind: 'wake' } : STOP;
}

async function askSeed(keyboard: Keyboard, language: string): Promise<string | undefined> {
  print({ lines: [t('console.seed')] }, language);
  return keyboard.nextLine();
}

/** The code of a language, however people write it: `de`, `DE`, `pt`, `pt_BR`, `de_DE.UTF-8` or `Deutsch`. */
function languageNamed(given: string): string {
  const baseOf = (tag: string): string | undefined =>
    tag
      .trim()
      .toLowerCase()
      .split(/[-_. ]/)[0];
  const found =
    LANGUAGES.find(({ code }) => code.toLowerCase() === given.toLowerCase().replace('_', '-')) ??
    LANGUAGES.find(({ code, name }) => [code, name].map(baseOf).includes(baseOf(given)));
  if (found) return found.code;
  throw new HostError(`There is no language "${given}". Choose from ${LANGUAGES.map(({ code }) => code).join(', ')}.`);
}

/** Plays one game to its end. The game never ends for being idle, since a console has no channel to free. */
export async function playOnConsole(
  name: string | undefined,
  given: { seed?: string; language?: string },
): Promise<void> {
  const game = CONSOLE_GAMES.get(name ?? '');
  if (!game) throw new HostError(`Name a game: ${consoleChoices('hunch play ')}.`);
  const language = languageNamed(given.language ?? ENGLISH.code);
  const keyboard = openKeyboard();
  const seed = given.seed ?? (game.kind === guess.kind ? await askSeed(keyboard, language) : undefined);

  const { step, position: opening } = begin(game, game.options.parse({}), seed, Date.now(), language);
  let position = opening;
  let next = await present(step, keyboard, language);
  for (;;) {
    const advanced = advance(game, position, next ?? (await readMove(keyboard)), Date.now());
    if ('rejected' in advanced) {
      if (advanced.rejected !== null) print({ lines: [advanced.rejected] }, language);
      next = undefined;
      continue;
    }
    position = advanced.position;
    next = await present(advanced.step, keyboard, language);
    if ('over' in advanced.step) return keyboard.close();
  }
}
