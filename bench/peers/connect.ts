import { once } from 'node:events';
import { Client, Events, GatewayIntentBits, type Interaction } from 'discord.js';

/** A discord.js bot with one command. */
export async function connect(command: string, answer: (interaction: Interaction) => Promise<unknown>): Promise<void> {
  const { DISCORD_API_URL: api, DISCORD_TOKEN: token } = process.env;
  // Left to itself, discord.js would call the real Discord.
  if (!api?.startsWith('http://127.0.0.1:')) throw new Error('A peer runs only against the sandbox.');

  // By default discord.js holds edits by token to 50 a second, although Discord exempts them from that limit.
  const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api, globalRequestsPerSecond: Infinity } });
  client.on(Events.InteractionCreate, (interaction) => void answer(interaction));
  await Promise.all([once(client, Events.ClientReady), client.login(token)]);
  await client.application?.commands.set([{ name: command, description: 'Play' }]);
  console.log('Peer ready');
}
