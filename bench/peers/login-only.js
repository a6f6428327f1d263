// The least that a discord.js bot can be. It is JavaScript, so that no compiler is counted with it.
import { env, stdout } from 'node:process';
import { Client, Events, GatewayIntentBits } from 'discord.js';

// Left to itself, discord.js would call the real Discord.
if (!env.DISCORD_API_URL?.startsWith('http://127.0.0.1:')) throw new Error('A peer runs only against the sandbox.');

const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: env.DISCORD_API_URL } });
client.once(Events.ClientReady, () => stdout.write('Peer ready\n'));
await client.login(env.DISCORD_TOKEN);
