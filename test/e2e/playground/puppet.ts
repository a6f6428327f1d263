// A bot that does only what a test tells it to, so that the test decides when and how a press is answered.
import { on, once } from 'node:events';
import { Client, Partials } from 'discord.js';
import { onTestFinished } from 'vitest';
import { startPlayground } from '../../../src/playground/index.ts';

export const card = (content, ...labels) => ({
  content,
  components:
    labels.length === 0
      ? []
      : [
          {
            type: 1,
            components: labels.map((label) => ({ type: 2, style: 1, label, custom_id: `${content}:${label}` })),
          },
        ],
});

export const MODAL = {
  custom_id: 'modal',
  title: 'Guess',
  components: [
    {
      type: 18,
      label: 'Your guess',
      description: 'Between 1 and 200',
      component: { type: 4, custom_id: 'guess', style: 1 },
    },
  ],
};

export async function startPuppet(port = 0) {
  const playground = await startPlayground({ port });
  const client = new Client({
    intents: ['Guilds', 'GuildMessages', 'DirectMessages', 'MessageContent'],
    partials: [Partials.Channel],
    rest: { api: playground.apiUrl },
  });
  let stopped;
  const stop = () => (stopped ??= client.destroy().then(playground.close));
  onTestFinished(stop);
  const [interactions, messages] = ['interactionCreate', 'messageCreate'].map((name) => on(client, name));
  await Promise.all([once(client, 'clientReady'), client.login(playground.token)]);

  return {
    url: playground.url,
    stop,
    /** Another run of the playground at the same address. Stop this one first. */
    startAgain: () => startPuppet(Number(new URL(playground.url).port)),
    register: (commands) => client.application.commands.set(commands),
    post: (message, place = 'general') => client.channels.cache.find(({ name }) => name === place).send(message),
    nextInteraction: async () => (await interactions.next()).value[0],
    async nextTyped() {
      for (;;) {
        const [message] = (await messages.next()).value;
        if (!message.author.bot) return message;
      }
    },
  };
}
