// The stage is the playground's sandbox, with the servers, channels and players that it starts with.
import { randomUUID } from 'node:crypto';
import {
  startSandbox,
  type Channel,
  type Guild,
  type Interaction,
  type Role,
  type Sandbox,
  type User,
} from '../sandbox/index.ts';
import type { Time } from './time.ts';

export interface Stage {
  /** A new id for each start of the playground, by which the page notices a restart. */
  runId: string;
  sandbox: Sandbox;
  time: Time;
  guild: Guild;
  /** The channel that a tab opens first. */
  lobby: Channel;
  groupDm: Channel;
  /** The only channel of a server that has not added the bot. */
  otherServer: Channel;
  players: [User, ...User[]];
  /** The players who have added the bot to their own apps. */
  installers: User[];
  /** The roles that people can hold, from the highest down. */
  roles: Role[];
  /** The interactions whose modals may still be submitted, by id. They are kept here to outlast a tab's connection. */
  modalOpeners: Map<string, Interaction>;
  /** When each player last had each channel open. */
  lookedAt: Map<`${User['id']}:${Channel['id']}`, number>;
}

/** Ids are the same on every run, so that saved games and stats find their channels and players again. */
const fixedId = (serial: number): string => String(1_000_000_000_000_000_000n + BigInt(serial));

export async function setStage(time: Time): Promise<Stage> {
  const sandbox = await startSandbox({ botId: fixedId(1), logRequests: false, aheadMs: time.clock.aheadMs });
  const guild = sandbox.addGuild({ id: fixedId(2), name: 'Playground' });

  const lobby = sandbox.addChannel(guild, { id: fixedId(10), name: 'general' });
  const category = sandbox.addCategory(guild, { id: fixedId(16), name: 'Arcade' });
  const games = sandbox.addChannel(guild, { id: fixedId(11), name: 'games', category });
  sandbox.addChannel(guild, { id: fixedId(12), name: 'party', category });
  sandbox.addThread(games, { id: fixedId(13), name: 'side-table' });

  const addPlayer = (name: string, serial: number): User => {
    const player = sandbox.addUser(name, { id: fixedId(20 + serial) });
    sandbox.dm(player, { id: fixedId(30 + serial) });
    return player;
  };
  const moderator = addPlayer('Mo', 3);
  const champion = sandbox.addRole(guild, 'Champion', { id: fixedId(42), mentionable: true });
  const hosts = sandbox.addRole(guild, 'Hosts', { id: fixedId(41) });
  const moderators = sandbox.addRole(guild, 'Moderator', {
    id: fixedId(40),
    permissions: ['ManageGuild', 'ManageMessages', 'ManageEvents', 'ManageThreads', 'ManageRoles', 'MentionEveryone'],
  });
  sandbox.giveRole(moderator, moderators);
  sandbox.updateRole(sandbox.botRole(guild), { permissions: ['ManageRoles'] });

  const [ada, ben, cleo] = [addPlayer('Ada', 0), addPlayer('Ben', 1), addPlayer('Cleo', 2)];
  sandbox.setNick(cleo, guild, 'Cleopatra');
  sandbox.giveRole(ben, hosts);
  const installers = [ada, ben];
  for (const player of installers) sandbox.install(player);
  const bookClub = sandbox.addGuild({ id: fixedId(3), name: 'Book club', bot: 'absent' });

  return {
    runId: randomUUID(),
    sandbox,
    time,
    guild,
    lobby,
    groupDm: sandbox.addGroupDm([ada, ben, cleo], { id: fixedId(14), name: 'Friends' }),
    otherServer: sandbox.addChannel(bookClub, { id: fixedId(15), name: 'book-club' }),
    players: [ada, ben, cleo, moderator],
    installers,
    roles: [moderators, hosts, champion],
    modalOpeners: new Map(),
    lookedAt: new Map(),
  };
}
