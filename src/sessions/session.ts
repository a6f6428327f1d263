import { z } from 'zod';
import type { Game } from '../games/game.ts';
import { gameOfKind } from '../games/index.ts';
import type { SessionRow } from '../store/sessions.ts';

/** An interaction's token, with which its reply can be edited for a while. */
export const token = z.object({ value: z.string(), issuedAt: z.number() });
export type Token = z.infer<typeof token>;

export const position = z.object({
  state: z.unknown(),
  dice: z.object({ seed: z.string(), draws: z.int() }),
  seeded: z.boolean(),
});

const data = position.extend({
  channelId: z.string(),
  /** Empty once the starter of a game for a crowd has had their data deleted. */
  owner: z.string(),
  isPrivate: z.boolean(),
  /** As they go into a Play again button. */
  options: z.string(),
  wakeAt: z.number(),
  heldSince: z.number(),
  savedAt: z.number(),
  /** The id of the newest move that counted, or of the start. */
  lastMove: z.string().regex(/^\d+$/),
  /** The only way to reach the player of a private game. */
  token: token.optional(),
});

/** A running game, as it is saved. Its `id` is that of the interaction that started it. */
export interface Session extends z.infer<typeof data> {
  key: string;
  id: string;
  revision: number;
  guildId: string;
  game: Game;
}

/** A private game is tied to its channel, so that all of it happens on one shard. */
export const keyOf = (channelId: string, privateTo?: string): string =>
  privateTo ? `${channelId}:${privateTo}` : channelId;

export function toRow({ key, id, revision, guildId, game, ...rest }: Session): SessionRow {
  return { key, id, revision, guild_id: guildId, kind: game.kind, data: JSON.stringify(rest) };
}

/** Parses stored JSON, or returns nothing. The error is dropped on purpose: it would quote secrets. */
export function parseStored<Value>(schema: z.ZodType<Value>, json: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export function fromRow(row: SessionRow): Session | undefined {
  const game = gameOfKind(row.kind);
  const saved = parseStored(data, row.data);
  const state = game?.state.safeParse(saved?.state);
  if (!game || !saved || !state?.success) return undefined;
  return { ...saved, state: state.data, key: row.key, id: row.id, revision: row.revision, guildId: row.guild_id, game };
}
