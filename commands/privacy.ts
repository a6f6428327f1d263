import { gzipSync } from 'node:zlib';
import { note, say, type Card } from '../src/view/card.ts';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { slashCommand, subcommand } from '../src/discord/interactions/definition.ts';
import type { Request } from '../src/discord/interactions/request.ts';
import { queuedReport, withStore } from '../src/features/with-store.ts';
import { exportPlayer, forgetPlayer } from '../src/features/privacy/requests.ts';
import { textOf } from '../src/view/localize.ts';

/** Discord takes files of up to 10 MiB. */
const LARGEST_FILE = 9_000_000;

const WHAT_STAYS = say('privacy.whatStays');

const confirmation = (player: string): Card => ({
  lines: [say('privacy.confirm'), say('privacy.whatGoes'), { small: WHAT_STAYS }],
  buttons: [
    { label: say('button.delete'), action: ['forget', player], tone: 'bad' },
    { label: say('button.cancel'), action: ['keep'] },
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
  const description = textOf(say('privacy.file'), language);
  const card = note(say('privacy.exported'));
  const refused = note(say('privacy.fileRefused'));
  await request.reply.upload(card, 'player', { ...file, description }, refused);
}

export default {
  definition: slashCommand('privacy', say('command.privacy'))
    .addSubcommand(subcommand('export', say('command.privacy.export')))
    .addSubcommand(subcommand('delete', say('command.privacy.delete'))),
  where: 'anywhere',
  who: 'everyone',

  async run(request, options, app) {
    await (options.subcommand === 'export'
      ? sendExport(request, app)
      : request.reply.show(confirmation(request.player), 'player'));
  },

  actions: {
    keep: (request) => void request.reply.replace(note(say('privacy.kept'))),

    async forget(request, [player], app) {
      if (player !== request.player) return request.tell(say('privacy.notYours'));
      request.reply.expectIn('clicked');
      const notDeleted = say('privacy.notDeleted');
      await app.names.forget(player);
      const forgotten = await withStore(request, app, () => forgetPlayer(app.store, player, app.now()), notDeleted);
      if (!forgotten) return;
      app.outbox.forget(player);
      app.languages.lastSeen.delete(player);
      await app.sessions.refresh(forgotten.keys);
      for (const session of forgotten.ended) app.sessions.sayEnded(session, say('privacy.gameEnded'));
      await request.reply.replace(note(say('privacy.deleted'), { small: WHAT_STAYS }));
    },
  },
} satisfies Command;
