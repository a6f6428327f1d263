// The work at a week's end, with two real processes that share one PostgreSQL and one shard, as in a deploy.
import { expect, onTestFinished, test } from 'vitest';
import { countSaying } from '../../harness/cards.ts';
import { solveDaily } from '../../harness/daily.ts';
import { startBot } from '../../harness/process.ts';
import { eventually, openServer } from '../../harness/server.ts';
import { freshPostgres, hasPostgres, onPostgres, saySkipped } from '../../integration/store/databases.ts';

saySkipped("the test of a week's end with two processes");

const DAY_MS = 86_400_000;
/** Two processes race for each server's jobs, so several servers give a lost race several chances to show. */
const SERVERS = 3;

/** Midnight in UTC at the start of a Monday that is over a week away. 5 January 1970 was a Monday. */
const comingMonday = () => (7 * Math.ceil(Date.now() / DAY_MS / 7) + 11) * DAY_MS;

test.skipIf(!hasPostgres)('a scheduled start, a title and a role change each happen once', async () => {
  // The bots go by Discord's clock, so moving that on turns their week.
  const monday = comingMonday();
  let aheadMs = monday - DAY_MS / 2 - Date.now();
  const env = { DATABASE_URL: await freshPostgres() };
  const ask = (sql) => onPostgres(env.DATABASE_URL, sql);
  // With no nonce to fall back on, a second post would show.
  const server = await openServer({ nonceWindowMs: 1, aheadMs: () => aheadMs }, env);
  onTestFinished(() => server.close());
  const { discord } = server;

  async function addServer() {
    const { guild, player, join } = server.newGuild();
    const owner = join();
    const role = discord.addRole(guild, 'Champion');
    discord.giveRole(owner.user, discord.addRole(guild, 'Admins', { permissions: ['ManageGuild', 'ManageRoles'] }));
    discord.updateRole(discord.botRole(guild), { permissions: ['ManageRoles'] });
    await owner.command('setup daily');
    await owner.command('setup champion', { role });
    await owner.command('event schedule', { day: 'monday', time: '1:00' });
    await solveDaily(player, ask);
    return { player, role };
  }
  const homes = await Promise.all(Array.from({ length: SERVERS }, addServer));
  const second = await startBot(discord, { cwd: server.folder, env });
  onTestFinished(() => second.stop('SIGKILL'));

  const expectDoneUntil = async (time) =>
    expect(await ask(`select kind from jobs where is_done = 0 and due_at < ${time}`)).toEqual([]);
  await eventually(() => expectDoneUntil(monday));

  aheadMs = monday + 3_605_000 - Date.now();
  await eventually(async () => {
    // A bot learns the time from the id of a message. A late answer from before the jump can make it unlearn that.
    server.table().player.type('good morning');
    await expectDoneUntil(monday + DAY_MS);
  });
  for (const { player } of homes) for (const text of ['Guess the number!', 'champion:']) await player.next(text);
  // A bot sends all that it has begun before it stops.
  await Promise.all([server.bot.stop(), second.stop()]);

  const roleChanges = ({ id }) => discord.requests.filter(({ path }) => path.endsWith(`/roles/${id}`));
  expect(
    homes.map(({ player, role }) => ({
      openings: countSaying(player, 'Guess the number!'),
      announcements: countSaying(player, 'champion:'),
      roleChanges: roleChanges(role).map(({ route }) => route),
      hasRole: discord.hasRole(player.user, role),
    })),
  ).toEqual(Array(SERVERS).fill({ openings: 1, announcements: 1, roleChanges: ['addMemberRole'], hasRole: true }));
  expect(await ask("select sum::int from totals where name = 'daily.titles'")).toEqual(Array(SERVERS).fill({ sum: 1 }));
});
