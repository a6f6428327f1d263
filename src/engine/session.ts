import * as z from 'zod';
import { gameOfKind } from '../features/games.ts';
import type { Game, Input, Ongoing, Step } from '../games/game.ts';
import type { Position } from '../games/play.ts';
import { parseStored } from '../store/json.ts';
import type { SessionRow } from '../store/queries/sessions.ts';
import type { Named } from '../view/text.ts';
import { keyOf, placement } from './placement.ts';
import { policyOf } from './policy.ts';
import { token } from './ports/reply.ts';

export const position = z.object({
  state: z.unknown(),
  rng: z.object({ seed: z.string(), draws: z.int() }),
  seeded: z.boolean(),
  language: z.string(),
});

const data = position.extend({
  channelId: z.string(),
  placement,
  /** Empty once the starter of a game for a crowd has had their data deleted. */
  owner: z.string(),
  /** It is played where the bot is no member: a group DM, a DM between friends, or a server without it. */
  isUserInstall: z.boolean().optional(),
  /** As they go into a Play again button. */
  options: z.string(),
  wakeAt: z.number(),
  heldSince: z.number(),
  savedAt: z.number(),
  /** The id of the newest move that counted, or of the start. */
  lastMove: z.string().regex(/^\d+$/),
  /** The names of its starter and of those under its state's `players`, by id. */
  names: z.record(z.string(), z.string().optional()).optional(),
  /** When it had last caught up with its channel after a gap. */
  caughtUpAt: z.number().optional(),
  /** Of the last interaction to be answered with its card, unless a typed move has brought a newer card. */
  token: token.optional(),
  /** Its card's, if that was known before the card was sent. */
  messageId: z.string().optional(),
});

/** A running game as it is saved: a value, which each step replaces. */
export type Session = z.infer<typeof data> & {
  /** Names what it holds. */
  key: string;
  id: string;
  revision: number;
  /** Decides its shard. A game with `isUserInstall` has nothing else to do with that server. */
  guildId: string;
  game: Game;
};

/** A game's starter, by name. A mention would read "unknown user" if they started it by a button. */
export const starterOf = ({ owner, names }: Session): Named => ({ named: owner, name: names?.[owner] });

/** What is fixed when a game starts. */
export type Setup = Pick<
  Session,
  'placement' | 'id' | 'guildId' | 'isUserInstall' | 'channelId' | 'owner' | 'game' | 'options' | 'lastMove'
>;

export interface Played<Kind = Step<unknown>> {
  step: Kind;
  position: Position;
}

export const firstSession = (setup: Setup, { step, position }: Played<Ongoing<unknown>>, now: number): Session => ({
  ...setup,
  ...position,
  key: keyOf(setup),
  revision: 1,
  wakeAt: step.wakeAt,
  heldSince: now,
  savedAt: now,
});

export const nextSession = (before: Session, input: Input, { step, position }: Played, now: number): Session => ({
  ...before,
  ...position,
  revision: before.revision + 1,
  savedAt: now,
  wakeAt: 'over' in step ? now : step.wakeAt,
  heldSince: before.heldSince + (input.kind === 'resume' && input.why === 'restart' ? input.awayMs : 0),
  ...(input.kind === 'resume' && policyOf(before.game).catchesUp && input.why === 'restart' && { caughtUpAt: now }),
  lastMove: input.kind === 'move' && BigInt(input.id) > BigInt(before.lastMove) ? input.id : before.lastMove,
});

export function toRow({ key, id, revision, guildId, game, ...rest }: Session): SessionRow {
  const saved = JSON.stringify(rest);
  return { key, id, revision, guild_id: guildId, kind: game.kind, data: saved };
}

export function fromRow(row: SessionRow): Session | undefined {
  const game = gameOfKind(row.kind);
  const saved = parseStored(data, row.data);
  const state = game?.state.safeParse(saved?.state);
  if (!game || !saved || !state?.success) return undefined;
  const { key, id, revision, guild_id: guildId } = row;
  return { ...saved, state: state.data, key, id, revision, guildId, game };
}
