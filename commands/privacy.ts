import { gzipSync } from 'node:zlib';
import { SlashCommandBuilder } from 'discord.js';
import { note, type Card } from '../src/card.ts';
import type { App, Command } from '../src/discord/command.ts';
import { subcommand } from '../src/discord/game-command.ts';
import type { Request } from '../src/discord/request.ts';
import { queuedReport, withStore } from '../src/discord/stored.ts';
import { exportPlayer, forgetPlayer } from '../src/privacy/requests.ts';

/** Discord takes files of up to 10 MiB. */
const LARGEST_FILE = 9_000_000;

const WHAT_STAYS =
  "So that this buys no second go, a hashed marker stays for today's daily, your guesses in an open event or party, a game for two won today, and the hour after a challenge. Each goes when that is over. If a moderator has taken you off a server's boards, a hashed marker keeps that in force.";

const ENDED = '🛑 Game stopped: a player has had their data deleted.';

const confirmation = (player: string): Card => ({
  lines: [
    ['⚠️ ', { bold: 'Delete everything that I store about you?' }],
    'That is your name, results, stats, streak, leaderboard places and open games, in every server. It cannot be undone.',
    { small: WHAT_STAYS },
  ],
  buttons: [
    { label: 'Delete', action: ['forget', player], tone: 'bad' },
    { label: 'Cancel', action: ['keep'] },
  ],
});

async function sendExport(request: Request, app: App): Promise<void> {
  await app.names.flush();
  const stored = await queuedReport(request, app, () => exportPlayer(app.store, request.player, app.now()));
  if (!stored) return;
  const json = Buffer.from(JSON.stringify(stored, undefined, 2));
  const file =
    json.length > LARGEST_FILE
      ? { name: 'hunch-data.json.gz', data: gzipSync(json) }
      : { name: 'hunch-data.json', data: json };
  const card = note('📦 Here is everything that I store about you, less the secret numbers of open games.');
  const refused = note('📦 Discord did not take the file with your data. Try /privacy export again in a moment.');
  await request.reply.upload(card, 'player', { ...file, description: 'Your data, as JSON' }, refused);
}

export default {
  definition: new SlashCommandBuilder()
    .setName('privacy')
    .setDescription('See or delete what I store about you')
    .addSubcommand(subcommand('export', 'Get a file of everything stored about you'))
    .addSubcommand(subcommand('delete', 'Delete everything stored about you')),
  where: 'anywhere',
  who: 'everyone',

  async run(request, options, app) {
    await (options.subcommand === 'export'
      ? sendExport(request, app)
      : request.reply.show(confirmation(request.player), 'player'));
  },

  actions: {
    keep: (request) => void request.reply.replace(note('Nothing was deleted.')),

    async forget(request, [player], app) {
      if (player !== request.player) return request.tell('That button is not yours. Use /privacy delete.');
      request.reply.expectIn('clicked');
      const notDeleted =
        '💾 I could not reach my records, so nothing was deleted. Try /privacy delete again in a moment.';
      await app.names.forget(player);
      const forgotten = await withStore(request, app, () => forgetPlayer(app.store, player, app.now()), notDeleted);
      if (!forgotten) return;
      app.outbox.forget(player);
      await app.sessions.refresh(forgotten.keys);
      for (const session of forgotten.ended) app.sessions.sayEnded(session, ENDED);
      await request.reply.replace(note('🗑️ Your data is deleted.', { small: WHAT_STAYS }));
    },
  },
} satisfies Command;
