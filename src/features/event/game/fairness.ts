import { createHash } from 'node:crypto';
import type { GameContext } from '../../../games/game.ts';

interface Sealed {
  target: number;
  salt: string;
}

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Hashed, so that publishing a salt shows nothing of the generator that picks the next number. */
export const freshSalt = (context: GameContext): string =>
  sha256(Array.from({ length: 5 }, () => context.roll(2 ** 30)).join()).slice(0, 32);

const sealedText = ({ salt, target }: Sealed): string => `${salt}:${target}`;

export const commitment = (secret: Sealed): string => sha256(sealedText(secret));

export const checkCommand = (secret: Sealed): string => `printf %s ${sealedText(secret)} | shasum -a 256`;
