import { gzipSync } from 'node:zlib';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { slashCommand, subcommand } from '../src/discord/interactions/definition.ts';
import type { Request } from '../src/discord/interactions/request.ts';
import { exportPlayer, forgetPlayer } from '../src/features/privacy/requests.ts';
import { queuedReport, withStore } from '../src/features/with-store.ts';
import { ephemeralCard, type Card } from '../src/view/card.ts';
import { textOf } from '../src/view/localize.ts';
import { t } from '../src/view/text.ts';

/** Discord takes files of up to 10 MiB. */
const LARGEST_FILE = 9_000_000;

const WHAT_STAYS = t('privacy.whatStays');

const confirmation = (player: string): Card => ({
  lines: [t('privacy.confirm'), t('privacy.whatGoes'), { small: WHAT_STAYS }],
  buttons: [
    { label: t('button.delete'), action: ['forget', player], tone: 'bad' },
    { label: t('button.cancel'), action: ['keep'] },
  ],
});

async function sendExport(request: Request, app: App): Promise<void> {
  const { player, language } = request;
  await app.names.flush();
  const stored = await queuedReport(request, app, () => exportPlayer(app.store, player, app.now(), language));
  if (!stored) return;
  const json = Buffer.from(JSON.stringify(stored, undefined, 2));
  const file =
    json.length > LARGEST_FILE
      ? { name: 'hunch-data.json.gz', data: gzipSync(json) }
      : { name: 'hunch-data.json', data: json };
  const description = textOf(t('privacy.file'), language);
  const card = ephemeralCard(t('privacy.exported'));
  const rejected = ephemeralCard(t('privacy.fileRefused'));
  await request.reply.upload(card, 'ephemeral', { ...file, description }, rejected);
}

export default {
  definition: slashCommand('privacy', t('command.privacy'))
    .addSubcommand(subcommand('export', t('command.privacy.export')))
    .addSubcommand(subcommand('delete', t('command.privacy.delete'))),
  where: 'anywhere',
  who: 'everyone',

  async run(request, options, app) {
    await (options.subcommand === 'export'
      ? sendExport(request, app)
      : request.reply.show(confirmation(request.player), 'ephemeral'));
  },

  actions: {
    keep: (request) => void request.reply.updateSource(ephemeralCard(t('privacy.kept'))),

    async forget(request, [player], app) {
      if (player !== request.player) return request.tell(t('privacy.notYours'));
      request.reply.deferAs('update');
      const notDeleted = t('privacy.notDeleted');
      await app.names.forget(player);
      const forgotten = await withStore(request, app, () => forgetPlayer(app.store, player, app.now()), notDeleted);
      if (!forgotten) return;
      app.outbox.forget(player);
      app.languages.lastSeen.delete(player);
      await app.engine.refresh(forgotten.keys);
      for (const session of forgotten.ended) app.engine.sayEnded(session, t('privacy.gameEnded'));
      await request.reply.updateSource(ephemeralCard(t('privacy.deleted'), { small: WHAT_STAYS }));
    },
  },
} satisfies Command;
