// The servers of the simulated month: how each is set up, and what can be seen to have happened in them.
import { nameOf } from '../../../harness/server.ts';

/** Every time here is a whole or a half hour in UTC too, which `troubles.ts` relies on. */
const SERVERS = [
  {
    name: 'Auckland',
    zone: 'Pacific/Auckland',
    recapAt: '09:00',
    schedules: [
      // On 6 April the clocks show this time twice.
      { day: 'sunday', time: '02:30' },
      { day: 'monday', time: '09:00' },
    ],
  },
  {
    name: 'Kolkata',
    zone: 'Asia/Kolkata',
    hour: 7,
    recapAt: '07:00',
    schedules: [
      { day: 'wednesday', time: '00:00' },
      { day: 'saturday', time: '18:30', once: true },
    ],
  },
  {
    name: 'New York',
    zone: 'America/New_York',
    recapAt: '09:00',
    schedules: [
      // On 9 March the clocks skip this time.
      { day: 'every-day', time: '02:30' },
      { day: 'sunday', time: '20:00' },
    ],
  },
  { name: 'Plain', recapAt: '01:00', schedules: [] },
];

async function setUp({ server, discord, addServer }, plan) {
  const { guild, channel, owner, player, join, addRole } = await addServer(plan.zone);
  await owner.command('setup daily', { hour: plan.hour });
  const role = plan.zone && addRole('Champion');
  if (role) {
    discord.updateRole(discord.botRole(guild), { permissions: ['ManageRoles'] });
    await owner.command('setup champion', { role });
  }
  const schedules = [];
  for (const options of plan.schedules) {
    const table = server.table(discord.addChannel(guild), guild);
    await table.as(owner.user).command('event schedule', { ...options, duration: '1m', hint_every: 'never' });
    schedules.push({ ...options, channel: table.channel, name: `${plan.name}, ${options.day} ${options.time}` });
  }
  return { ...plan, channel, role, schedules, players: [player, join(), join()] };
}

export async function setUpServers(community) {
  const servers = [];
  for (const plan of SERVERS) servers.push(await setUp(community, plan));
  return servers;
}

/** The sentences in which the oracle's facts and the observed ones are compared. */
export const FACTS = {
  recap: ({ name }, date, solvers, champions) =>
    `${name}: recap of ${date}, solved by [${namesOf(solvers)}], champion [${namesOf(champions)}]`,
  title: ({ name }, player) => `${name}: a title for ${player.user.name}`,
  given: ({ name }, player) => `${name}: role given to ${player.user.name}`,
  taken: ({ name }, player) => `${name}: role taken from ${player.user.name}`,
  opened: ({ name }) => `${name}: opened`,
  unstarted: ({ name }, outcome, moment) => `${name}: ${outcome} at ${new Date(moment).toISOString()}`,
};

const namesOf = (players) => players.map(({ user }) => user.name).sort();

function recapsIn(discord, home) {
  const namedIn = (text = '') => home.players.filter((player) => text.includes(nameOf(player)));
  return discord
    .messages(home.channel)
    .filter(({ content }) => content.includes('recap of'))
    .map(({ content }) => {
      const [ofDay, ofWeek] = content.split("The week's champion");
      return FACTS.recap(home, /\d{4}-\d\d-\d\d/.exec(content)[0], namedIn(ofDay), namedIn(ofWeek));
    });
}

/** All that the bot has done so far, with one entry for each time that it has done it. */
export function observe({ discord, ask }, servers) {
  const titles = ask("select player_id, sum from totals where name = 'daily.titles'");
  const unstarted = ask("select * from event_rounds where outcome in ('skipped', 'lapsed')");
  // A request that was left without an answer has worked, and has the status 0.
  const roleChanges = discord.requests.filter(({ route, status }) => route?.endsWith('MemberRole') && status < 300);

  const ofPlayer = (home, player) => [
    ...Array(titles.find(({ player_id }) => player_id === player.user.id)?.sum ?? 0).fill(FACTS.title(home, player)),
    ...roleChanges
      .filter(({ path }) => path.endsWith(`/${player.user.id}/roles/${home.role?.id}`))
      .map(({ method }) => FACTS[method === 'PUT' ? 'given' : 'taken'](home, player)),
  ];
  const ofSchedule = (schedule) => [
    ...discord
      .messages(schedule.channel)
      .filter(({ content }) => content.includes('Guess the number!'))
      .map(() => FACTS.opened(schedule)),
    ...unstarted
      .filter(({ channel_id }) => channel_id === schedule.channel.id)
      .map(({ outcome, ended_at }) => FACTS.unstarted(schedule, outcome, ended_at)),
  ];
  return servers.flatMap((home) => [
    ...recapsIn(discord, home),
    ...home.players.flatMap((player) => ofPlayer(home, player)),
    ...home.schedules.flatMap(ofSchedule),
  ]);
}
