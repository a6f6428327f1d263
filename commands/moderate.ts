import { SlashCommandBuilder, SlashCommandSubcommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { withStore } from '../src/discord/stored.ts';
import { setBanned } from '../src/store/standings.ts';

const aboutPlayer = (name: string, description: string): SlashCommandSubcommandBuilder =>
  new SlashCommandSubcommandBuilder()
    .setName(name)
    .setDescription(description)
    .addUserOption((option) => option.setName('player').setDescription('Who').setRequired(true));

export default {
  definition: new SlashCommandBuilder()
    .setName('moderate')
    .setDescription("Look after this server's leaderboards")
    .addSubcommand(aboutPlayer('remove', "Take a player off this server's leaderboards"))
    .addSubcommand(aboutPlayer('restore', "Put a player back on this server's leaderboards")),
  where: { serversOnly: 'Each server has its own leaderboards, so use that there.' },
  who: { anyOf: ['Manage Messages', 'Manage Server'] },

  async run(request, options, app) {
    const player = options.text('player') ?? '';
    const removes = options.subcommand === 'remove';
    await withStore(request, app, async () => {
      await app.store.write((db) => setBanned(db, { guild_id: request.guildId, player_id: player }, removes));
      request.tell([
        { player },
        removes
          ? " is off this server's leaderboards. /moderate restore undoes that."
          : " is back on this server's leaderboards.",
      ]);
    });
  },
} satisfies Command;
