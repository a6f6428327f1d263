import { setTimeout as sleep } from 'node:timers/promises';
import type { Input, Step } from '../games/game.ts';
import { guess } from '../games/guess/solo.ts';
import { advance, begin } from '../games/play.ts';
import { HostError } from '../host-error.ts';
import { CONSOLE_GAMES, consoleChoices } from './games.ts';
import { openKeyboard, type Keyboard } from './keyboard.ts';
import { cardText, wipe } from './screen.ts';

const STOP: Input = { kind: 'stop', why: 'player' };

const print = (text: string): void => void process.stdout.write(`${text}\n`);

/** False if the player interrupts the wait. */
const wait = (keyboard: Keyboard, ms: number): Promise<boolean> =>
  Promise.race([sleep(Math.max(ms, 0), true), keyboard.interrupted.then(() => false)]);

async function readMove(keyboard: Keyboard): Promise<Input> {
  const text = await keyboard.nextLine();
  if (text === undefined || /^\/?(stop|quit)$/i.test(text.trim())) return STOP;
  // Nobody else is talking here, so every line is meant for the game.
  return { kind: 'move', player: '', id: '0', text, via: 'mention', sentAt: Date.now() };
}

/** Shows a step, and returns what happens next unless that is up to the player. */
async function present(step: Step<unknown>, keyboard: Keyboard): Promise<Input | undefined> {
  for (const card of step.cards) print(cardText(card));
  const last = step.cards.at(-1);
  if (last?.flash) {
    const sawItOut = await wait(keyboard, last.flash.ms ?? 0);
    keyboard.discardEarly();
    process.stdout.write(wipe(process.stdout.isTTY));
    if (!sawItOut) return STOP;
    print(cardText(last.flash.then));
    return { kind: 'shown', at: Date.now() };
  }
  const isPause = last !== undefined && !last.prompt && !('over' in step);
  if (!isPause) return undefined;
  return (await wait(keyboard, step.wakeAt - Date.now())) ? { kind: 'wake' } : STOP;
}

async function askSeed(keyboard: Keyboard): Promise<string | undefined> {
  print('Enter a random seed:');
  return keyboard.nextLine();
}

/** A console has no channel to free, so it waits for an answer for as long as it takes. */
export async function playOnConsole(name: string | undefined, givenSeed?: string): Promise<void> {
  const game = CONSOLE_GAMES.get(name ?? '');
  if (!game) throw new HostError(`Name a game: ${consoleChoices('hunch play ')}.`);
  const keyboard = openKeyboard();
  const seed = givenSeed ?? (game === guess ? await askSeed(keyboard) : undefined);

  const { step, position: opening } = begin(game, game.options.parse({}), seed, Date.now());
  let position = opening;
  let next = await present(step, keyboard);
  for (;;) {
    const advanced = advance(game, position, next ?? (await readMove(keyboard)), Date.now());
    if ('refused' in advanced) {
      if (advanced.refused !== null) print(cardText({ lines: [advanced.refused] }));
      next = undefined;
      continue;
    }
    position = advanced.position;
    next = await present(advanced.step, keyboard);
    if ('over' in advanced.step) return keyboard.close();
  }
}
