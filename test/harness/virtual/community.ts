// A server with an owner, on a bot of its own whose calendar the test moves.
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { solveDaily } from '../daily.ts';
import { query } from '../database.ts';
import { closeChecked } from '../server.ts';
import { openServer } from './server.ts';
import { jumpTo } from './time.ts';

/** Long enough for the bot to do all that is due in a few servers. */
export const settle = () => sleep(5000);

/** `start` is an ISO time. 3 March 2031 is a Monday, and New York's clocks go forward on the Sunday after it. */
export async function openCommunity(start = '2031-03-03T12:00Z') {
  jumpTo(Date.parse(start));
  // With no nonce to fall back on, a second post would show.
  const server = await openServer({ nonceWindowMs: 1 });
  onTestFinished(() => closeChecked(server));
  const ask = (sql) => query(server, sql);
  const bystander = server.newGuild().player;

  /** Another server on the same bot. Its owner's role is above any that is added with `addRole`. */
  async function addServer(zone = undefined) {
    const table = server.newGuild();
    const owner = table.join();
    const admins = server.discord.addRole(table.guild, 'Admins', {
      permissions: ['ManageGuild', 'ManageRoles'],
      position: 500,
    });
    server.discord.giveRole(owner.user, admins);
    if (zone) await owner.command('setup timezone', { zone });
    const saying = (text) => table.player.sees().filter(({ content }) => content.includes(text));
    return {
      ...table,
      owner,
      saying,
      addRole: (name, settings = {}) => server.discord.addRole(table.guild, name, { position: 10, ...settings }),
    };
  }

  return {
    server,
    discord: server.discord,
    ask,
    addServer,
    solve: (player, tries = 1) => solveDaily(player, ask, tries),
    /** Moves the time on, as if the bot had been away, and lets it catch up. It learns the time from an interaction. */
    async at(time) {
      jumpTo(Date.parse(time));
      await bystander.command('help');
      await settle();
    },
  };
}
