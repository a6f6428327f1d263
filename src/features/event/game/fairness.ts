// An event publishes a hash of its number at the start, and the salt at the end. So anyone can check that the number
// was not changed in between.
import { createHash } from 'node:crypto';
import type { GameContext } from '../../../games/game.ts';

interface Secret {
  target: number;
  salt: string;
}

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Hashed, so that publishing a salt shows nothing of the generator that picks the next number. */
export const freshSalt = (context: GameContext): string =>
  sha256(Array.from({ length: 5 }, () => context.roll(2 ** 30)).join()).slice(0, 32);

const hashedText = ({ salt, target }: Secret): string => `${salt}:${target}`;

export const commitment = (secret: Secret): string => sha256(hashedText(secret));

export const checkCommand = (secret: Secret): string => `printf %s ${hashedText(secret)} | shasum -a 256`;
