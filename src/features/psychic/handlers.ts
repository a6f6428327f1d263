// Handles "It was…", with which a player who has beaten the psychic tells it their number.
import { moveBy, type Request } from '../../discord/interactions/request.ts';
import { packOptions, startButton } from '../../engine/buttons.ts';
import { withTitle } from '../../engine/cards/standard-parts.ts';
import { numberIn } from '../../games/answers.ts';
import { parseStored } from '../../store/json.ts';
import { resultsOfGame } from '../../store/queries/results.ts';
import type { Sql } from '../../store/tables.ts';
import type { Card } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { t, type Phrase } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { withStore } from '../with-store.ts';
import { endingLines } from './game/cards.ts';
import { fitsAnswers, psychicRecord, type PsychicRecord } from './game/record.ts';
import { learn } from './picks.ts';
import { psychicPlugin, scoreLines } from './plugin.ts';

type PsychicNeeds = Needs<'store' | 'names' | 'clock' | 'monitor'>;

interface Rejected {
  rejected: Phrase;
}

/** The record of the game, if this player may still tell its number, or else the reason why not. */
async function untoldGame(db: Sql, gameId: string, player: string): Promise<PsychicRecord | Rejected> {
  const [row] = await resultsOfGame(db, gameId);
  const record = parseStored(psychicRecord, row?.detail ?? '');
  if (!row || !record) return { rejected: t('review.gone') };
  if (row.player_id !== player) return { rejected: t('psychic.notYours') };
  return record.number === undefined ? record : { rejected: t('psychic.toldAlready') };
}

export async function askForNumber(request: Request, needs: PsychicNeeds, gameId: string): Promise<void> {
  const game = await withStore(request, needs, () => needs.store.read((db) => untoldGame(db, gameId, request.player)));
  if (!game) return;
  if ('rejected' in game) return request.tell(game.rejected);
  request.reply.askInModal(['psychic-tell', gameId], psychicPlugin.name, { id: 0, label: t('psychic.tell.label') });
}

/** Adds the number to the game's result. Returns false if it is there already, so that it is not learnt twice. */
async function saveNumber(db: Sql, game_id: string, record: PsychicRecord): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('results')
    .set({ detail: JSON.stringify(record) })
    .where('game_id', '=', game_id)
    .where('detail', 'not like', '%"number"%')
    .executeTakeFirst();
  return numUpdatedRows === 1n;
}

async function toldCard(db: Sql, { player, reply }: Request, record: PsychicRecord): Promise<Card> {
  const { max, attempts } = record;
  const where = reply.source?.visibility === 'ephemeral' ? 'private' : 'here';
  const again = startButton(t('button.playAgain'), where, psychicPlugin.kind, packOptions({ max, attempts }));
  const lines = [...endingLines(record, 'won'), ...(await scoreLines(db, player, record))];
  return withTitle({ accent: 'green', lines, buttons: [{ ...again, tone: 'primary' }] }, psychicPlugin, player);
}

export async function tellNumber(request: Request, needs: PsychicNeeds, gameId: string, typed: string): Promise<void> {
  const { player, guildId, language, reply } = request;
  const { store, names, clock } = needs;
  const number = numberIn(moveBy(request, typed), { language, isCrowd: false });
  if (typeof number !== 'number') return request.tell(number.rejected ?? t('hint.number'));

  const card = await withStore(request, needs, () =>
    store.write(async (db): Promise<Card | Rejected> => {
      const game = await untoldGame(db, gameId, player);
      if ('rejected' in game) return game;
      if (!fitsAnswers(game, number)) return { rejected: t('psychic.contradicts') };
      const record = { ...game, number };
      if (!(await saveNumber(db, gameId, record))) return { rejected: t('psychic.toldAlready') };
      await learn(db, store, player, record, clock.now());
      return toldCard(db, request, record);
    }),
  );
  if (!card) return;
  if ('rejected' in card) return request.tell(card.rejected);
  const named = withNames(card, names.cachedIn(guildId));
  // A reply that has been deferred meanwhile cannot change the game's card, and goes to the player alone.
  if (!(await reply.updateSource(named))) await reply.show(named, 'ephemeral');
}
