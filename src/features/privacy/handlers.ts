// Handles /privacy export and /privacy delete.
import { gzipSync } from 'node:zlib';
import type { Request } from '../../discord/interactions/request.ts';
import { ephemeralCard, type Card } from '../../view/card.ts';
import { textOf } from '../../view/localize.ts';
import { t } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { queuedReport, withStore } from '../with-store.ts';
import { exportPlayer, forgetPlayer } from './requests.ts';

/** A larger export is compressed, since Discord takes files of up to 10 MiB. */
const MAX_PLAIN_BYTES = 9_000_000;

const WHAT_STAYS = t('privacy.whatStays');

export async function sendExport(
  request: Request,
  needs: Needs<'store' | 'names' | 'clock' | 'reports' | 'monitor'>,
): Promise<void> {
  const { player, language, reply } = request;
  await needs.names.flush();
  const stored = await queuedReport(request, needs, () =>
    exportPlayer(needs.store, player, needs.clock.now(), language),
  );
  if (!stored) return;
  const json = Buffer.from(JSON.stringify(stored, undefined, 2));
  const file =
    json.length > MAX_PLAIN_BYTES
      ? { name: 'hunch-data.json.gz', data: gzipSync(json) }
      : { name: 'hunch-data.json', data: json };
  const attachment = { ...file, description: textOf(t('privacy.file'), language) };
  await reply.upload(
    ephemeralCard(t('privacy.exported')),
    'ephemeral',
    attachment,
    ephemeralCard(t('privacy.fileRefused')),
  );
}

export async function askToConfirmDeletion({ player, reply }: Request): Promise<void> {
  const card: Card = {
    accent: 'red',
    title: [t('privacy.confirm')],
    lines: [t('privacy.whatGoes'), { small: WHAT_STAYS }],
    buttons: [
      { label: t('button.delete'), action: ['forget', player], tone: 'bad' },
      { label: t('button.cancel'), action: ['keep'] },
    ],
  };
  await reply.show(card, 'ephemeral');
}

export async function cancelDeletion({ reply }: Request): Promise<void> {
  await reply.updateSource(ephemeralCard(t('privacy.kept')));
}

/** `player` is the one whom the Delete button was made for. */
export async function deleteData(
  request: Request,
  needs: Needs<
    'store' | 'names' | 'languages' | 'installers' | 'outbox' | 'engine' | 'scheduler' | 'clock' | 'monitor'
  >,
  player?: string,
): Promise<void> {
  const { store, names, languages, installers, outbox, engine, clock } = needs;
  if (player !== request.player) return request.tell(t('privacy.notYours'));
  request.reply.deferAs('update');
  await names.forget(player);
  const deletion = (): ReturnType<typeof forgetPlayer> => forgetPlayer({ store, names, clock }, player, clock.now());
  const forgotten = await withStore(request, needs, deletion, t('privacy.notDeleted'));
  if (!forgotten) return;

  // The database is done, and what is in memory follows.
  outbox.forget(player);
  languages.forgetPlayer(player);
  installers.forget(player);
  needs.scheduler.check();
  await engine.refresh(forgotten.keys);
  for (const session of forgotten.ended) engine.showEnded(session, t('privacy.gameEnded'));
  await request.reply.updateSource(ephemeralCard(t('privacy.deleted'), { small: WHAT_STAYS }));
}
