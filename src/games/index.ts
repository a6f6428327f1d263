import { event } from './event/event.ts';
import type { Game } from './game.ts';
import { guessLiar } from './guess/liar.ts';
import { guessParty } from './guess/party.ts';
import { guess } from './guess/solo.ts';
import { memoryLadder } from './memory/ladder.ts';
import { memoryParty } from './memory/party.ts';
import { memory, memoryRelaxed } from './memory/solo.ts';
import { mindreaderLiar } from './mindreader/liar.ts';
import { mindreader } from './mindreader/solo.ts';

export const GAMES: Game[] = [
  guess,
  guessParty,
  guessLiar,
  memory,
  memoryRelaxed,
  memoryParty,
  memoryLadder,
  mindreader,
  mindreaderLiar,
  event,
];

export const gameOfKind = (kind: string): Game | undefined => GAMES.find((game) => game.kind === kind);
