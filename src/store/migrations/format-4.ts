// Brings the JSON of formats 1 to 3 up to format 4. Those formats left out the keys that their releases did not know
// yet. All of them are filled in here, so that the code which reads a row needs no defaults.
import { rewriteJson } from './rewrite.ts';

type Json = Record<string, unknown>;

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** Format 3 described a placement by three keys, of which format 1 had only `isPrivate`. */
function withPlacement({ isPrivate, holds, reach, ...rest }: Json, isUserInstall?: unknown): Json {
  if (isPrivate) return { ...rest, placement: holds === 'card' ? 'ownPrivateCard' : 'private' };
  if (holds === 'card') return { ...rest, placement: reach === 'tokens' ? 'ownCardByToken' : 'ownCard' };
  return { ...rest, placement: reach === 'tokens' || isUserInstall ? 'userInstall' : 'channel' };
}

/** A game's generator was called its dice, and format 1 spoke only English. */
const withRngAndLanguage = ({ dice, ...rest }: Json): Json => ({ language: 'en', ...rest, rng: dice });

/** Format 3 did not note who in a memory party had answered. Anyone but a latecomer with nothing to show had. */
function memoryParty(state: Json): Json {
  const players = Object.entries((state.players ?? {}) as Record<string, Json>).map(([id, player]) => {
    const hasAnswered = !player.wasLate || player.score !== 0 || 'answer' in player || 'last' in player;
    return [id, { ...player, hasAnswered }] as const;
  });
  return { ...state, players: Object.fromEntries(players) };
}

function event(state: Json): Json {
  const { hostMark = '', ...settings } = (state.settings ?? {}) as Json;
  const secret = (state.secret ?? {}) as Json;
  const leader = secret.leader && { isHost: false, ...secret.leader };
  return {
    shown: { at: 0, isOutdated: false },
    // Without "higher" and "lower", nothing but a hint can have narrowed what is open.
    hinted: settings.higherLower ? state.range : state.open,
    // A host can choose only the first number, and format 1 did not note whether they had.
    isChosen: state.round === 1 ? null : false,
    ...state,
    secret: { ...secret, leader },
    settings: { mayReact: false, closest: false, forever: false, ...settings, hostPseudonym: hostMark },
  };
}

/** By the kind of game. */
const STATE_UPGRADES: Record<string, ((state: Json) => Json) | undefined> = {
  'guess-party': (state) => ({ misses: [], players: {}, ...state }),
  'memory-party': memoryParty,
  event,
};

function session({ isGuest, state, ...rest }: Json, kind: string): Json {
  const upgraded = state ? STATE_UPGRADES[kind]?.(state as Json) : undefined;
  return {
    names: {},
    ...withRngAndLanguage(withPlacement(rest, isGuest)),
    isUserInstall: isGuest,
    state: upgraded ?? state,
  };
}

/** A card's delivery options stood beside its view, and some had other names. */
function card(old: unknown): Json {
  const { language = 'en', lines, prompt, buttons, ...options } = (old ?? {}) as Json;
  const { aside, brief, isOwed, isPostedAnew, isSealed, flash, ...unchanged } = options;
  const delivery = {
    ...unchanged,
    ephemeral: aside,
    summary: brief,
    mustBeListed: isOwed,
    asNewMessage: isPostedAnew,
    neverEdit: isSealed,
    flash: flash && { ...(flash as Json), then: card((flash as Json).then) },
  };
  return { language, lines, prompt, buttons, delivery };
}

/** Format 1 did not store how long a card is tried. Of its durable cards, only an event's had no Play again. */
function usualTimeFor(old: unknown): number {
  const { durable, buttons } = (old ?? {}) as Json;
  return durable && !JSON.stringify(buttons ?? []).includes('"action":["start"') ? DAY_MS : 10 * MINUTE_MS;
}

const delivery = ({ onto, patienceMs, ...rest }: Json): Json => ({
  writer: '',
  ...withPlacement(rest),
  card: card(rest.card),
  editTarget: onto,
  giveUpAfterMs: patienceMs ?? usualTimeFor(rest.card),
});

export const JSON_TO_FORMAT_4 = [
  rewriteJson('sessions', (json, { kind }) => session(json, String(kind))),
  rewriteJson('dailies', (json) => ({ lastMove: '0', server: '', channelId: '', ...withRngAndLanguage(json) })),
  rewriteJson('deliveries', delivery),
  rewriteJson('endings', (json) => ({ ...json, card: card(json.card) })),
];
