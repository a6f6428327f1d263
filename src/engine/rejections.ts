import { say, type Named, type Span } from '../view/card.ts';
import type { Refusal } from '../games/game.ts';
import type { Key } from '../i18n/languages.ts';
import type { QuestionRef } from './buttons.ts';
import { isDaily, isPast } from '../features/daily/storage.ts';
import { starterOf, type Session } from './session.ts';

/** The runtime's own objections are named by their sentences in the catalogue. */
type Standard<Name = Key> = Name extends `objection.${infer Rest}` ? Rest : never;

/** Why an input changed nothing. It is a value until `wordsFor` is asked, and `refused` holds the game's own words. */
export type Objection = Standard | { belongsTo: Named } | (Refusal & { refused: Span | Span[] });

/** An input is `replayed` if it has been dealt with before. */
export type Outcome = 'done' | 'replayed' | Objection;

export const isObjection = (outcome: Outcome): outcome is Objection => outcome !== 'done' && outcome !== 'replayed';

/** `at` is the key of the game in question, and the time. */
export function wordsFor(objection: Objection, at?: { key: string; now: number }): Span | Span[] {
  // Today's daily is not called over once it is won, since /daily still shows it.
  if (at && isDaily(at.key) && (objection === 'over' || objection === 'stale'))
    return isPast(at.key, at.now) ? say('daily.over') : say('daily.stale');
  if (typeof objection === 'string') return say(`objection.${objection}`);
  if ('refused' in objection) return objection.refused;
  return say('game.belongsTo', { player: objection.belongsTo });
}

/** Why this player may not answer this question, if they may not. */
export function objectionTo(session: Session, player: string, ref?: QuestionRef): Objection | undefined {
  if (ref && ref.sessionId !== session.id) return 'over';
  if (session.game.audience === 'solo' && player !== session.owner) return { belongsTo: starterOf(session) };
  return ref && ref.question !== session.game.question(session.state).id ? 'stale' : undefined;
}
