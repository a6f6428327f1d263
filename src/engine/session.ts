// A session is one running game as it is saved, and a plugin is what the engine knows of that kind of game. The two
// refer to each other, so they share this file.
import * as z from 'zod';
import type { Game, Presences, Step } from '../games/game.ts';
import type { Clock } from '../platform/clock.ts';
import { parseStored } from '../store/json.ts';
import type { SessionRow } from '../store/queries/sessions.ts';
import type { Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';
import type { Line, Named } from '../view/text.ts';
import type { Names } from './names.ts';
import { placement } from './placement.ts';
import type { Policy } from './policy.ts';
import { token } from './ports/reply.ts';

/** The stored form of a `Position`: everything that decides what a game does next. */
export const storedPosition = z.object({
  state: z.unknown(),
  rng: z.object({ seed: z.string(), draws: z.int() }),
  seeded: z.boolean(),
  language: z.string(),
});

/** The JSON in a row of `sessions`. All times are Discord's. */
const storedSession = storedPosition.extend({
  channelId: z.string(),
  placement,
  /** The player who started the game. It is empty if they have had their data deleted while a crowd plays on. */
  owner: z.string(),
  /** The bot is no member here: this is a group DM, a DM between friends, or a server that has not added the bot. */
  isUserInstall: z.boolean().optional(),
  /** The game's options, packed for a Play again button. */
  options: z.string(),
  /** The deadline that the game's last step has set. */
  wakeAt: z.number(),
  /** Since when the game has occupied its channel, not counting the time for which the bot was down. */
  heldSince: z.number(),
  savedAt: z.number(),
  /** The id of the newest move that counted, or else of the interaction that started the game. */
  lastMove: z.string().regex(/^\d+$/),
  /** The display names of the owner and of the state's `players`, by their ids. */
  names: z.record(z.string(), z.string().optional()),
  /** When the game last finished a backfill. */
  caughtUpAt: z.number().optional(),
  /** The token that can edit the game's newest card, if an interaction was answered with that card. */
  token: token.optional(),
  /** The id of the message with the game's newest card, if that was known before the card was sent. */
  messageId: z.string().optional(),
});

/** A running game as it is saved. It is a value, which each step replaces. */
export interface Session extends z.infer<typeof storedSession> {
  /** See `keyOf`. */
  key: string;
  id: string;
  /** Counts the steps. A step is only saved on top of the revision that it was made from. */
  revision: number;
  /** Decides which shard runs the game. A game with `isUserInstall` has nothing else to do with that server. */
  guildId: string;
  game: GamePlugin;
}

/**
 * A game's rules, together with whatever its feature adds. Plain rules are a plugin already: they are run by the
 * `CASUAL` policy, and need no hooks.
 */
export interface GamePlugin<Options = unknown, State = unknown, Report = unknown> extends Game<Options, State, Report> {
  policy?: Policy;
  hooks?: Hooks<Options, State, Report>;
  /** Set if the feature saves its games itself, and not in the `sessions` table. */
  storage?: FeatureStorage;
}

/** What a hook may use. */
export interface HookNeeds {
  store: Store;
  names: Names;
  clock: Clock;
}

/** The points at which a feature can take part in running its game. Each is optional. */
export interface Hooks<Options = unknown, State = unknown, Report = unknown> {
  /** Adds to a new game's options what its rules need from the database. Play again reads those anew. */
  beforeStart?(options: Options, needs: HookNeeds): Options | Promise<Options>;
  /** Adds to a step's cards what the rules cannot know or work out in time. `before` is the game before the step. */
  decorate?(step: Step<State, Report>, before: Session, needs: HookNeeds): Promise<Step<State, Report>>;
  /** Writes the feature's own records, in the transaction that saves the step. `after` is the game after the step. */
  onSave?(db: Sql, step: Step<State, Report>, after: Session, needs: HookNeeds): Promise<void>;
  /**
   * The next player whose presence decides what the deadline brings, apart from those who are `known` already. The
   * engine asks Discord about each, and passes the answers with the `wake` input.
   */
  playerToCheck?(state: State, known: Presences, now: number): string | undefined;
  /** Whether the game has been won, and only waits to see who was first. Nothing postpones that deadline. */
  isSettling?(state: State): boolean;
  /** Whether the rules look at `Move.roles` just now. For a message from the history, they cost a request. */
  needsRoles?(state: State): boolean;
  /** Whether each player of a crowd has only so many tries, so that an answer meant for another game would cost one. */
  limitsTries?(state: State): boolean;
  /** The state without a player who is deleting their data, if its `secret` names them. Otherwise undefined. */
  forgetPlayer?(state: State, player: string): State | undefined;
}

/** Where sessions are saved. */
export interface SessionStorage {
  /** Saves the step that led to `session`. Returns false if the revision before it is no longer the saved one. */
  save(db: Sql, session: Session, step: Step, store: Store): Promise<boolean>;
  /** Whether this very step has been saved already. */
  isSaved(db: Sql, session: Session, step: Step): Promise<boolean>;
}

/**
 * Storage for a game that follows its player from server to server, and so from process to process. No process keeps
 * such a game in memory. It is loaded on demand, for each input.
 */
export interface FeatureStorage extends SessionStorage {
  ownsKey(key: string): boolean;
  /** The keys of the games that this player could be playing now. */
  keysFor(player: string, now: number): string[];
  load(db: Sql, key: string, game: GamePlugin): Promise<Session | undefined>;
  /** What to tell a player whose button belongs to a game that is over, or to an earlier question. */
  explain(store: Store, key: string, reason: 'over' | 'stale', now: number): Promise<Line[]>;
}

/** A game's owner, by name. A mention would read "unknown user" if they started the game by a button. */
export const ownerOf = ({ owner, names }: Session): Named => ({ named: owner, name: names[owner] });

export function toRow({ key, id, revision, guildId, game, ...data }: Session): SessionRow {
  return { key, id, revision, guild_id: guildId, kind: game.kind, data: JSON.stringify(data) };
}

/** Undefined if the row is damaged, or is of none of these games. */
export function fromRow(
  { key, id, revision, guild_id, kind, data }: SessionRow,
  games: GamePlugin[],
): Session | undefined {
  const game = games.find((one) => one.kind === kind);
  const saved = parseStored(storedSession, data);
  const state = game?.state.safeParse(saved?.state);
  if (!game || !saved || !state?.success) return undefined;
  return { ...saved, state: state.data, key, id, revision, guildId: guild_id, game };
}
