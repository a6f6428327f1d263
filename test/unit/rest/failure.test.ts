import { expect, test } from 'vitest';
import { classify } from '../../../src/discord/rest/failure.ts';

test.each([
  [404, { code: 10003 }, {}, 'gone'],
  [401, { code: 50027 }, {}, 'gone'],
  [400, { code: 50035 }, {}, 'rejected'],
  [403, { code: 50278 }, {}, 'rejected'],
  [403, { code: 50013 }, {}, 'blocked'],
  [401, { code: 0 }, {}, 'unauthorised'],
  [429, { retry_after: 1, global: false }, { 'x-ratelimit-scope': 'shared' }, 'limited'],
  [429, { retry_after: 1, global: true }, {}, 'limited'],
  [429, { code: 0 }, {}, 'banned'],
  [429, undefined, { 'retry-after': '3600' }, 'banned'],
  [403, undefined, {}, 'banned'],
  [403, { code: 40333 }, {}, 'banned'],
  [400, { code: 99999 }, {}, 'unsure'],
  [404, undefined, {}, 'unsure'],
  [401, undefined, {}, 'unsure'],
  [200, undefined, {}, 'unsure'],
  [500, { code: 10003 }, {}, 'unsure'],
])('status %i with the body %j and the headers %j is %s', (status, body, headers, meaning) => {
  expect(classify({ status, headers: new Headers(headers) }, body).failed).toBe(meaning);
});
