import { z } from 'zod';
import { counted, note, type Card, type Line } from '../card.ts';
import type { Move, Result } from '../games/game.ts';
import { guessLiar, liarRecord } from '../games/guess/liar.ts';
import { USUAL_RANGE } from '../games/guess/rules.ts';
import { dailyOf, markerOf, saveDaily, type DailyRow } from '../store/dailies.ts';
import type { Store } from '../store/store.ts';
import { advance, begin, type Position } from '../games/play.ts';
import { NOTES } from './notes.ts';
import { saveResult } from './save.ts';
import { parseStored, position } from './session.ts';

// A daily follows its player across servers and processes, so it is read from the store for every move and has no
// seat. It needs no timer either: the day's end is noticed by the next visit.

const DAY_MS = 86_400_000;
const MOST_SQUARES = 20;

export const dayOf = (time: number): number => Math.floor(time / DAY_MS);
export const endOfDay = (day: number): number => (day + 1) * DAY_MS;
export const dailyMark = (store: Store, player: string, day: number): string => store.mark(`daily.${day}`, player);
export const streakOn = (row: DailyRow, day: number): number => (row.last_won_day >= day - 1 ? row.streak : 0);

const saved = position.extend({ state: guessLiar.state, won: liarRecord.extend({ tries: z.int() }).optional() });
type Saved = z.infer<typeof saved>;

export const readDaily = (row: DailyRow): Saved | undefined => parseStored(saved, row.data);

const WORDS = {
  title: (day: number): string => `Hunch daily ${new Date(day * DAY_MS).toISOString().slice(0, 10)}`,
  solved: (tries: number): string => `Solved in ${counted(tries, 'try', 'tries')}.`,
  streak: (days: number): string => `🔥 Streak: ${counted(days, 'day')}`,
  key: '🟩 about halved the doubt · 🟨 narrowed it · 🟥 barely helped · 🎯 hit',
  played:
    "You have had today's daily. Your data was deleted since, apart from a hashed marker that goes at the day's end.",
  expired: "That daily is over. Use /daily for today's.",
  stale: 'That question is no longer open, so this changed nothing. Use the newest message, or /daily.',
};

const nextLine = (day: number): Line => ({
  small: ['The next daily starts ', { countdown: endOfDay(day) }, ', at ', { at: endOfDay(day) }, '.'],
});

function scoreLines(row: DailyRow, { doubtLeft, tries }: NonNullable<Saved['won']>): Line[] {
  const squares = doubtLeft.slice(0, MOST_SQUARES).map((left) => (left <= 0.6 ? '🟩' : left <= 0.85 ? '🟨' : '🟥'));
  return [
    `${squares.join('')}${tries > MOST_SQUARES + 1 ? '…' : ''}🎯`,
    { small: WORDS.key },
    WORDS.streak(row.streak),
  ];
}

function dailyCard(row: DailyRow, game: Saved, { lines, prompt = [] }: Card): Card {
  const title = ['📅 ', { bold: WORDS.title(row.day) }];
  const day = String(row.day);
  if (game.won) {
    const share = { label: 'Share', action: ['daily-share', day], tone: 'primary' as const };
    return { lines: [title, ...lines, ...scoreLines(row, game.won), nextLine(row.day)], buttons: [share] };
  }
  const answer = { label: 'Answer', action: ['daily-ask', day, String(game.state.tries)], tone: 'primary' as const };
  return { lines: [title, ...lines], prompt: [...prompt, nextLine(row.day)], buttons: [answer] };
}

const rowAfter = (before: DailyRow | undefined, player: string, day: number, game: Position): DailyRow => ({
  streak: 0,
  best_streak: 0,
  last_won_day: 0,
  ...before,
  player_id: player,
  revision: (before?.revision ?? 0) + 1,
  day,
  data: JSON.stringify(game),
});

/** Starts today's game, or brings it back. */
export async function openDaily(store: Store, player: string, now: number): Promise<Card> {
  const day = dayOf(now);
  const row = await store.read((db) => dailyOf(db, player));
  // A process whose clock is a little behind must not replace tomorrow's game.
  const game = row && row.day >= day ? readDaily(row) : undefined;
  if (row && game) {
    const resumed = advance(guessLiar, game, { kind: 'resume', why: 'lost', awayMs: 0 }, now);
    const [card = { lines: [] }] = 'step' in resumed ? resumed.step.cards : [];
    return dailyCard(row, game, game.won ? { lines: [WORDS.solved(game.won.tries)] } : card);
  }
  if (await store.read((db) => markerOf(db, dailyMark(store, player, day)))) return note(WORDS.played, nextLine(day));

  const started = begin(guessLiar, USUAL_RANGE, undefined, now);
  const fresh = rowAfter(row, player, day, started.position);
  if (!(await store.write((db) => saveDaily(db, fresh)))) return openDaily(store, player, now);
  return dailyCard(fresh, saved.parse(started.position), started.step.cards[0] ?? { lines: [] });
}

function withWin(row: DailyRow): DailyRow {
  const streak = streakOn(row, row.day) + 1;
  return { ...row, streak, best_streak: Math.max(row.best_streak, streak), last_won_day: row.day };
}

/** Which question a button was made for. */
export interface Asked {
  day: number;
  tries: number;
}

/** The game whose open question is `asked`, or a note on why there is none. */
async function gameAsking(
  store: Store,
  player: string,
  asked: Asked,
  now: number,
): Promise<{ row: DailyRow; game: Saved } | Card> {
  const row = await store.read((db) => dailyOf(db, player));
  const game = row && readDaily(row);
  if (!row || !game || row.day !== asked.day || asked.day < dayOf(now)) return note(WORDS.expired);
  return game.won || game.state.tries !== asked.tries ? note(WORDS.stale) : { row, game };
}

export async function dailyObjection(
  store: Store,
  player: string,
  asked: Asked,
  now: number,
): Promise<Card | undefined> {
  const found = await gameAsking(store, player, asked, now);
  return 'row' in found ? undefined : found;
}

export async function answerDaily(store: Store, move: Move, asked: Asked, now: number): Promise<Card> {
  const found = await gameAsking(store, move.player, asked, now);
  if (!('row' in found)) return found;
  const { row, game: before } = found;

  const advanced = advance(guessLiar, before, move, now);
  if ('refused' in advanced) return note(advanced.refused ?? NOTES.stale);
  const result: Result | undefined = advanced.step.results?.[0];
  const game = saved.parse({ ...advanced.position, won: result && { ...result.detail, tries: result.score } });
  const moved = rowAfter(row, move.player, row.day, game);
  const next = result ? withWin(moved) : moved;

  const isSaved = await store.write(async (db) => {
    if (!(await saveDaily(db, next))) return false;
    const played = { game_id: `daily.${row.day}`, player_id: move.player, guild_id: '', kind: 'daily', ended_at: now };
    if (result) await saveResult(db, played, { ...result, measures: { 'daily.tries': [result.score] } });
    return true;
  });
  return isSaved ? dailyCard(next, game, advanced.step.cards[0] ?? { lines: [] }) : note(WORDS.stale);
}

/** How a finished daily went, without a number in it that could spoil anything. */
export async function sharedDaily(store: Store, player: string, day: number): Promise<Card> {
  const row = await store.read((db) => dailyOf(db, player));
  const won = row?.day === day ? readDaily(row)?.won : undefined;
  if (!row || !won) return note(WORDS.expired);
  return {
    lines: [['📅 ', { bold: WORDS.title(day) }, ' · ', { player }], WORDS.solved(won.tries), ...scoreLines(row, won)],
  };
}
