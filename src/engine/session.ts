import * as z from 'zod';
import type { Named } from '../view/card.ts';
import type { Game, Input, Ongoing, Step } from '../games/game.ts';
import { gameOfKind } from '../features/games.ts';
import type { Position } from '../games/play.ts';
import { parseStored } from '../store/json.ts';
import type { SessionRow } from '../store/queries/sessions.ts';
import { policyOf } from './policy.ts';

/** An interaction's token, with which its reply can be edited for a while. */
export const token = z.object({ value: z.string(), issuedAt: z.number() });
export type Token = z.infer<typeof token>;

export const holds = z.enum(['channel', 'place', 'card']);
export const reach = z.enum(['channel', 'tokens']);

/**
 * Where a game is played.
 * - `holds` is what no other game can have meanwhile: the channel, one player's place in it, or just its own card.
 * - `seenBy` is who sees its cards.
 * - `reach` is whether the bot can post to its channel, or has only the tokens of the players' interactions.
 *
 * Any mix will do, except that nothing but a token can show a card to one player.
 */
export type Placement = { holds: z.infer<typeof holds> } & (
  { seenBy: 'channel'; reach: z.infer<typeof reach> } | { seenBy: 'player'; reach: 'tokens' }
);

export const PUBLIC: Placement = { holds: 'channel', seenBy: 'channel', reach: 'channel' };
export const PRIVATE: Placement = { holds: 'place', seenBy: 'player', reach: 'tokens' };

export const position = z.object({
  state: z.unknown(),
  dice: z.object({ seed: z.string(), draws: z.int() }),
  seeded: z.boolean(),
  /** The first release spoke English only. */
  language: z.string().default('en'),
});

const data = position.extend({
  channelId: z.string(),
  /** Empty once the starter of a game for a crowd has had their data deleted. */
  owner: z.string(),
  /** It is played where the bot is no member: a group DM, a DM between friends, or a server without it. */
  isGuest: z.boolean().optional(),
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

/** `isPrivate` says who sees it. In rows from the first release it stands for the other two as well. */
const stored = data.extend({ isPrivate: z.boolean(), holds: holds.optional(), reach: reach.optional() });

/** A running game as it is saved: a value, which each step replaces. */
export type Session = z.infer<typeof data> &
  Placement & {
    /** Names what it holds. */
    key: string;
    id: string;
    revision: number;
    /** Decides its shard. A game with `isGuest` has nothing else to do with that server. */
    guildId: string;
    game: Game;
  };

/** A game's starter, by name. A mention would read "unknown user" if they started it by a button. */
export const starterOf = ({ owner, names }: Session): Named => ({ named: owner, name: names?.[owner] });

/** A place is tied to its channel, so that all of a game happens on one shard. */
export const placeKey = (channelId: string, player: string): string => `${channelId}:${player}`;

export const keyOf = ({ holds, channelId, owner, id }: Pick<Session, 'holds' | 'channelId' | 'owner' | 'id'>): string =>
  ({ channel: channelId, place: placeKey(channelId, owner), card: id })[holds];

/** What is fixed when a game starts. */
export type Setup = Placement &
  Pick<Session, 'id' | 'guildId' | 'isGuest' | 'channelId' | 'owner' | 'game' | 'options' | 'lastMove'>;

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

export function toRow({ key, id, revision, guildId, game, seenBy, ...rest }: Session): SessionRow {
  const saved = JSON.stringify({ ...rest, isPrivate: seenBy === 'player' });
  return { key, id, revision, guild_id: guildId, kind: game.kind, data: saved };
}

export function fromRow(row: SessionRow): Session | undefined {
  const game = gameOfKind(row.kind);
  const saved = parseStored(stored, row.data);
  const state = game?.state.safeParse(saved?.state);
  if (!game || !saved || !state?.success) return undefined;
  const { isPrivate, holds = isPrivate ? 'place' : 'channel', reach = 'channel', ...rest } = saved;
  const placement: Placement = isPrivate ? { ...PRIVATE, holds } : { holds, seenBy: 'channel', reach };
  const { key, id, revision, guild_id: guildId } = row;
  return { ...rest, ...placement, state: state.data, key, id, revision, guildId, game };
}
