import { isDaily, isPast } from '../features/daily/storage.ts';
import type { Rejection } from '../games/game.ts';
import type { Key } from '../i18n/languages.ts';
import { t, type Named, type Span } from '../view/text.ts';
import type { QuestionRef } from './buttons.ts';
import { starterOf, type Session } from './session.ts';

/** The runtime's own objections are named by their sentences in the catalogue. */
type Standard<Name = Key> = Name extends `rejection.${infer Rest}` ? Rest : never;

/** Why an input changed nothing. It is a value until `wordsFor` is asked, and `rejected` holds the game's own words. */
export type RejectionReason = Standard | { belongsTo: Named } | (Rejection & { rejected: Span | Span[] });

/** An input is `replayed` if it has been dealt with before. */
export type Outcome = 'done' | 'replayed' | RejectionReason;

export const isRejection = (outcome: Outcome): outcome is RejectionReason =>
  outcome !== 'done' && outcome !== 'replayed';

/** `at` is the key of the game in question, and the time. */
export function wordsFor(rejection: RejectionReason, at?: { key: string; now: number }): Span | Span[] {
  // Today's daily is not called over once it is won, since /daily still shows it.
  if (at && isDaily(at.key) && (rejection === 'over' || rejection === 'stale'))
    return isPast(at.key, at.now) ? t('daily.over') : t('daily.stale');
  if (typeof rejection === 'string') return t(`rejection.${rejection}`);
  if ('rejected' in rejection) return rejection.rejected;
  return t('game.belongsTo', { player: rejection.belongsTo });
}

/** Why this player may not answer this question, if they may not. */
export function rejectionOf(session: Session, player: string, ref?: QuestionRef): RejectionReason | undefined {
  if (ref && ref.sessionId !== session.id) return 'over';
  if (session.game.audience === 'solo' && player !== session.owner) return { belongsTo: starterOf(session) };
  return ref && ref.question !== session.game.question(session.state).id ? 'stale' : undefined;
}
