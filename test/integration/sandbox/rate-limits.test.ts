import { expect, test } from 'vitest';
import type { Interaction, RateLimits } from '../../../src/sandbox/index.ts';
import { answer, openScene, restFor, type Scene } from './scene.ts';

const HELLO = { body: { content: 'Hello' } };
const ONE_A_MINUTE = { limit: 1, windowMs: 60_000 };

/** A fresh client knows no bucket yet, so it runs into the limit instead of waiting for it. */
const impatient = ({ sandbox }: Scene): Scene['rest'] => restFor(sandbox, { rejectOnRateLimit: () => true });

async function answered(scene: Scene, channel = scene.channel): Promise<Interaction> {
  const command = scene.sandbox.command(scene.ada, channel, 'ping');
  await answer(impatient(scene), command, 4, HELLO.body);
  return command;
}

const followUp = (scene: Scene, { token }: Interaction): Promise<unknown> =>
  impatient(scene).post(`/webhooks/${scene.sandbox.botId}/${token}`, { ...HELLO, auth: false });

const limitedTo = (rateLimits: Partial<RateLimits>): Promise<Scene> => openScene({ rateLimits });

test('a channel takes five sends in five seconds', async () => {
  const scene = await limitedTo({});
  for (let sent = 0; sent < 5; sent++) await impatient(scene).post(scene.messages, HELLO);
  await expect(impatient(scene).post(scene.messages, HELLO)).rejects.toMatchObject({ limit: 5, scope: 'user' });
  expect(scene.sandbox.messages(scene.channel)).toHaveLength(5);
});

test('the headers let discord.js wait instead of being refused', async () => {
  const { sandbox, rest, messages } = await limitedTo({ channel: { limit: 2, windowMs: 100 } });
  for (let sent = 0; sent < 5; sent++) await rest.post(messages, HELLO);
  expect(sandbox.requests.filter(({ route }) => route === 'sendMessage').map(({ status }) => status)).toEqual([
    200, 200, 200, 200, 200,
  ]);
});

test.each([
  [true, 429],
  [false, 200],
])('with editsShareSendBucket %s, an edit after the last send gets %i', async (editsShareSendBucket, status) => {
  const scene = await limitedTo({ channel: ONE_A_MINUTE, editsShareSendBucket });
  const { id } = (await scene.rest.post(scene.messages, HELLO)) as { id: string };
  await Promise.allSettled([impatient(scene).patch(`${scene.messages}/${id}`, HELLO)]);
  expect(scene.sandbox.requests.at(-1)).toMatchObject({ route: 'editMessage', status });
});

test.each([
  [false, 200],
  [true, 429],
])('past the global limit, with interactionsCountPerIp %s, a follow-up gets %i', async (perIp, status) => {
  // Registering the scene's command spends the one request.
  const scene = await limitedTo({ global: ONE_A_MINUTE, interactionsCountPerIp: perIp });
  await expect(impatient(scene).get('/users/@me')).rejects.toMatchObject({ global: true, scope: 'global' });
  await Promise.allSettled([followUp(scene, await answered(scene))]);
  expect(scene.sandbox.requests.at(-1)).toMatchObject({ route: 'followUp', status });
});

test('each interaction token has a bucket of its own', async () => {
  const scene = await limitedTo({ token: ONE_A_MINUTE });
  const command = await answered(scene);
  await followUp(scene, command);
  await expect(followUp(scene, command)).rejects.toMatchObject({ scope: 'user' });
  await expect(followUp(scene, await answered(scene))).resolves.toMatchObject(HELLO.body);
});

test.each([
  ['channel', { status: 200 }],
  ['guild', { status: 429, scope: 'shared' }],
] as const)('with follow-ups limited by %s, one in the next channel gets %o', async (followUpScope, expected) => {
  const scene = await limitedTo({ followUps: ONE_A_MINUTE, followUpScope });
  await followUp(scene, await answered(scene));
  await Promise.allSettled([followUp(scene, await answered(scene, scene.sandbox.addChannel(scene.guild)))]);
  expect(scene.sandbox.requests.at(-1)).toMatchObject(expected);
});
