// What can come of an input, and what its player is told if it changed nothing.
import type { Rejection } from '../games/game.ts';
import type { Key } from '../i18n/languages.ts';
import { t, type Named, type Span } from '../view/text.ts';
import type { QuestionRef } from './buttons.ts';
import { ownerOf, type Session } from './session.ts';

/** The engine's own reasons, such as `stale` or `notSaved`. Each is named by its `rejection.*` sentence in the catalogue. */
type EngineReason<Name = Key> = Name extends `rejection.${infer Reason}` ? Reason : never;

/** Why an input changed nothing: a reason of the engine's, the game being someone else's, or the rules' own words. */
export type RejectionReason = EngineReason | { belongsTo: Named } | (Rejection & { rejected: Span | Span[] });

/** An input is `replayed` if Discord has delivered it before, and it was dealt with then. */
export type Outcome = 'done' | 'replayed' | RejectionReason;

export const isRejection = (outcome: Outcome): outcome is RejectionReason =>
  outcome !== 'done' && outcome !== 'replayed';

/** What the player is told. */
export function rejectionText(reason: RejectionReason): Span | Span[] {
  if (typeof reason === 'string') return t(`rejection.${reason}`);
  return 'rejected' in reason ? reason.rejected : t('game.belongsTo', { player: reason.belongsTo });
}

/** Why this player may not answer in this game, or not by a button made for the question `ref`. Undefined if they may. */
export function whyNotAllowed(session: Session, player: string, ref?: QuestionRef): RejectionReason | undefined {
  if (ref && ref.sessionId !== session.id) return 'over';
  if (session.game.audience === 'solo' && player !== session.owner) return { belongsTo: ownerOf(session) };
  return ref && ref.question !== session.game.question(session.state).id ? 'stale' : undefined;
}
