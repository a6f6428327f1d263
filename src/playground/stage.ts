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

export interface Stage {
  /** A new id for each start of the playground, by which the page notices a restart. */
  runId: string;
  sandbox: Sandbox;
  guild: Guild;
  /** The channel that a tab opens first. */
  lobby: Channel;
  groupDm: Channel;
  /** The only channel of a server that has not added the bot. */
  otherServer: Channel;
  players: [User, ...User[]];
  /** The players who have added the bot to their own apps. */
  installers: User[];
  roles: Role[];
  /** The interactions whose modals may still be submitted, by id. They are kept here to outlast a tab's connection. */
  modalOpeners: Map<string, Interaction>;
  /** When each player last had each channel open. */
  lookedAt: Map<`${User['id']}:${Channel['id']}`, number>;
}

/** Ids are the same on every run, so that saved games and stats find their channels and players again. */
const fixedId = (serial: number): string => String(1_000_000_000_000_000_000n + BigInt(serial));

export async function setStage(): Promise<Stage> {
  const sandbox = await startSandbox({ botId: fixedId(1), logRequests: false });
  const guild = sandbox.addGuild({ id: fixedId(2), name: 'Playground' });

  const lobby = sandbox.addChannel(guild, { id: fixedId(10), name: 'general' });
  const games = sandbox.addChannel(guild, { id: fixedId(11), name: 'games' });
  sandbox.addChannel(guild, { id: fixedId(12), name: 'party' });
  sandbox.addThread(games, { id: fixedId(13), name: 'side-table' });

  const addPlayer = (name: string, serial: number): User => {
    const player = sandbox.addUser(name, { id: fixedId(20 + serial) });
    sandbox.dm(player, { id: fixedId(30 + serial) });
    return player;
  };
  const moderator = addPlayer('Mo', 3);
  const moderators = sandbox.addRole(guild, 'Moderator', {
    id: fixedId(40),
    permissions: ['ManageGuild', 'ManageMessages', 'ManageEvents', 'ManageThreads'],
  });
  sandbox.giveRole(moderator, moderators);

  const [ada, ben, cleo] = [addPlayer('Ada', 0), addPlayer('Ben', 1), addPlayer('Cleo', 2)];
  sandbox.setNick(cleo, guild, 'Cleopatra');
  const installers = [ada, ben];
  for (const player of installers) sandbox.install(player);
  const bookClub = sandbox.addGuild({ id: fixedId(3), name: 'Book club', bot: 'absent' });

  return {
    runId: randomUUID(),
    sandbox,
    guild,
    lobby,
    groupDm: sandbox.addGroupDm([ada, ben, cleo], { id: fixedId(14), name: 'Friends' }),
    otherServer: sandbox.addChannel(bookClub, { id: fixedId(15), name: 'book-club' }),
    players: [ada, ben, cleo, moderator],
    installers,
    roles: [moderators],
    modalOpeners: new Map(),
    lookedAt: new Map(),
  };
}
