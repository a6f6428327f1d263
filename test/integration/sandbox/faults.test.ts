import { expect, test } from 'vitest';
import type { ApiRequest, Fault } from '../../../src/sandbox/index.ts';
import { openScene, restFor } from './scene.ts';

const HELLO = { body: { content: 'Hello' } };
const match = ({ route }: ApiRequest): boolean => route === 'sendMessage';

test.each<[Fault, object, number]>([
  [{ kind: 'status', status: 502 }, { status: 502 }, 0],
  [{ kind: 'status', status: 500, afterApplying: true }, { status: 500 }, 1],
  [{ kind: 'hang' }, { name: 'AbortError' }, 0],
  [{ kind: 'close', afterApplying: true }, { code: 'UND_ERR_SOCKET' }, 1],
  [{ kind: 'reset' }, { code: 'ECONNRESET' }, 0],
  [{ kind: 'error', code: 50013 }, { code: 50013, status: 403 }, 0],
])('%o fails one send with %o and posts %i', async (fault, error, posted) => {
  const { sandbox, channel, rest, messages } = await openScene();
  sandbox.inject({ match, fault });
  await expect(restFor(sandbox, { timeout: 1000 }).post(messages, HELLO)).rejects.toMatchObject(error);
  expect(sandbox.messages(channel)).toHaveLength(posted);
  await expect(rest.post(messages, HELLO)).resolves.toMatchObject(HELLO.body);
});

test('discord.js sits out injected 429s', async () => {
  const { sandbox, rest, messages } = await openScene();
  sandbox.inject({ match, times: 2, fault: { kind: 'rateLimit', retryAfterMs: 0, scope: 'shared' } });
  await rest.post(messages, HELLO);
  expect(sandbox.requests.filter(match).map(({ status }) => status)).toEqual([429, 429, 200]);
});

test('a delayed send is overtaken', async () => {
  const { sandbox, channel, rest, messages } = await openScene();
  sandbox.inject({ match: ({ body }) => JSON.stringify(body).includes('Slow'), fault: { kind: 'delay', ms: 500 } });
  await Promise.all([restFor(sandbox).post(messages, { body: { content: 'Slow' } }), rest.post(messages, HELLO)]);
  expect(sandbox.messages(channel).map(({ content }) => content)).toEqual(['Hello', 'Slow']);
});

test('a lasting fault can be lifted', async () => {
  const { sandbox, rest, messages } = await openScene();
  const lift = sandbox.inject({ match, times: Infinity, fault: { kind: 'status', status: 503 } });
  await expect(restFor(sandbox, { retries: 3 }).post(messages, HELLO)).rejects.toMatchObject({ status: 503 });
  lift();
  await expect(rest.post(messages, HELLO)).resolves.toMatchObject(HELLO.body);
});
