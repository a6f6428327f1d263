import type { Line } from '../card.ts';
import type { Result, Resume, StopReason, World } from './game.ts';

export const IDLE_MS = 3 * 60_000;

export type Ending = StopReason | 'idle';

const ENDINGS: Record<Ending, string> = {
  player: '🛑 Game stopped.',
  moderator: '🛑 A moderator stopped this game.',
  overdue: '🛑 Game stopped: it had held this channel for over ten minutes.',
  event: '🛑 Game stopped to make way for an event.',
  unreachable: '🛑 Game stopped: my messages were not getting through.',
  unheard: '💤 Game over: no answer came, but I was out of reach for a while. It does not count against you.',
  broken: '🛑 Game stopped: something went wrong on my side. It does not count against you.',
  unseen:
    '🛑 Cancelled: Discord showed my card to you alone, so nobody else could play. This server has to allow Use External Apps, or add me.',
  idle: '💤 Game over: no answer came in time.',
};

export const endingOf = (input: { kind: 'wake' } | { kind: 'stop'; why: StopReason }): Ending =>
  input.kind === 'wake' ? 'idle' : input.why;

export const endingLine = (ending: Ending): Line => ENDINGS[ending];

/** Walking away or stalling counts as quitting, or a bad game could be dropped for free. */
export const outcomeOf = (ending: Ending): Result['outcome'] =>
  ending === 'player' || ending === 'idle' || ending === 'overdue' ? 'quit' : 'interrupted';

export const resumeLine = ({ why }: Resume): Line =>
  why === 'restart' ? '🔄 I was restarted, and the game goes on.' : '🔄 Here is where the game stands.';

export const seededLines = (world: World): Line[] =>
  world.seeded ? [{ small: '🌱 This is a seeded game: it can be replayed, so it is not ranked.' }] : [];
