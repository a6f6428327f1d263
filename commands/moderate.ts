import { SlashCommandBuilder, type SlashCommandSubcommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { subcommand } from '../src/discord/game-command.ts';
import { withStore } from '../src/discord/stored.ts';
import { unhashBan } from '../src/store/bans.ts';
import { setBanned } from '../src/store/standings.ts';

const WORDS = {
  remove: {
    done: " is off this server's leaderboards. /moderate restore undoes that.",
    unchanged: " was off this server's leaderboards already. /moderate restore undoes that.",
  },
  restore: {
    done: " is back on this server's leaderboards.",
    unchanged: " has not been removed from this server's leaderboards, so there is nothing to undo.",
  },
};

const aboutPlayer = (name: string, description: string): SlashCommandSubcommandBuilder =>
  subcommand(name, description).addUserOption((option) =>
    option.setName('player').setDescription('Who').setRequired(true),
  );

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
    const ban = { guild_id: request.guildId, player_id: player };
    const removes = options.subcommand === 'remove';
    await withStore(request, app, async () => {
      const isChange = await app.store.write(async (db) => {
        await unhashBan(db, app.store, ban);
        return setBanned(db, ban, removes);
      });
      const words = removes ? WORDS.remove : WORDS.restore;
      request.tell([{ player }, isChange ? words.done : words.unchanged]);
    });
  },
} satisfies Command;
