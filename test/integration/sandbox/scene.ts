import { once } from 'node:events';
import {
  Client,
  GatewayIntentBits,
  Partials,
  REST,
  type ClientOptions,
  type Interaction as BotInteraction,
  type Message as BotMessage,
  type RESTOptions,
} from 'discord.js';
import { onTestFinished } from 'vitest';
import {
  startSandbox,
  type Channel,
  type Guild,
  type Interaction,
  type Sandbox,
  type SandboxOptions,
  type User,
} from '../../../src/sandbox/index.ts';

const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
export const PLAIN_INTENTS = [Guilds, GuildMessages, DirectMessages];

export const BUTTONS = [{ type: 1, components: [{ type: 2, style: 1, label: 'Go', custom_id: 'go' }] }];

export interface Scene {
  sandbox: Sandbox;
  guild: Guild;
  channel: Channel;
  ada: User;
  /** Never retries, so that each test sees the sandbox's first answer. */
  rest: REST;
  /** The route of the channel's messages. */
  messages: `/${string}`;
}

export function restFor(sandbox: Sandbox, options: Partial<RESTOptions> = {}): REST {
  return new REST({ api: sandbox.apiUrl, retries: 0, ...options }).setToken(sandbox.token);
}

export async function openScene(options: SandboxOptions = {}): Promise<Scene> {
  const sandbox = await startSandbox({ rateLimits: false, ...options });
  onTestFinished(() => sandbox.close());
  const guild = sandbox.addGuild();
  const channel = sandbox.addChannel(guild);
  const rest = restFor(sandbox, { globalRequestsPerSecond: Infinity });
  await rest.put(`/applications/${sandbox.botId}/commands`, { body: [{ name: 'ping', description: 'Ping' }] });
  return { sandbox, guild, channel, rest, ada: sandbox.addUser('Ada'), messages: `/channels/${channel.id}/messages` };
}

export function newClient(sandbox: Sandbox, options: Partial<ClientOptions> = {}): Client {
  const client = new Client({
    intents: [...PLAIN_INTENTS, MessageContent],
    partials: [Partials.Channel],
    rest: { api: sandbox.apiUrl },
    ws: { buildIdentifyThrottler: () => ({ waitForIdentify: () => Promise.resolve() }) },
    ...options,
  });
  onTestFinished(() => client.destroy());
  return client;
}

export async function connect(
  sandbox: Sandbox,
  options: Partial<ClientOptions> = {},
): Promise<{ client: Client; received: BotMessage[] }> {
  const client = newClient(sandbox, options);
  const received: BotMessage[] = [];
  client.on('messageCreate', (message) => received.push(message));
  await Promise.all([once(client, 'clientReady'), client.login(sandbox.token)]);
  return { client, received };
}

export async function nextInteraction<Kind extends BotInteraction>(client: Client): Promise<Kind> {
  const [interaction] = await once(client, 'interactionCreate');
  return interaction as Kind;
}

export function answer(rest: REST, { id, token }: Interaction, type: number, data?: object): Promise<unknown> {
  return rest.post(`/interactions/${id}/${token}/callback`, { auth: false, body: { type, data } });
}

export const webhookOf = (sandbox: Sandbox, { token }: Interaction): `/${string}` =>
  `/webhooks/${sandbox.botId}/${token}`;

interface RawEvent {
  t: string;
  d: Record<string, unknown>;
}

/** Every gateway event from now on, as it was on the wire. */
export function recordEvents(client: Client): RawEvent[] {
  const events: RawEvent[] = [];
  client.on('raw', (event: RawEvent) => events.push(event));
  return events;
}

export const EVERYWHERE = {
  name: 'duel',
  description: 'Duel',
  integration_types: [0, 1],
  contexts: [0, 1, 2],
  options: [{ type: 6, name: 'opponent', description: 'Whom' }],
};

type PlacesWithoutBot = Record<'group' | 'friends' | 'commandsOnly' | 'absent', Channel>;

/** A scene with `/duel` and each kind of place that lacks the bot. Ada has added the app to her account; Ben has not. */
export async function openInstalls(options: SandboxOptions = {}): Promise<Scene & PlacesWithoutBot & { ben: User }> {
  const scene = await openScene(options);
  const { sandbox, rest, ada } = scene;
  await rest.put(`/applications/${sandbox.botId}/commands`, { body: [EVERYWHERE] });
  sandbox.install(ada);
  const ben = sandbox.addUser('Ben');
  return {
    ...scene,
    ben,
    group: sandbox.addGroupDm([ada, ben], { name: 'Friends' }),
    friends: sandbox.friendDm(ada, ben),
    commandsOnly: sandbox.addChannel(sandbox.addGuild({ bot: 'commands' })),
    absent: sandbox.addChannel(sandbox.addGuild({ bot: 'absent' })),
  };
}
