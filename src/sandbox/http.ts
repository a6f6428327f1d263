// Serves Discord's HTTP API. A request meets, in order: latency, any injected fault, the token check, the rate limits,
// its route, and latency again.
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, InjectedError } from './errors.ts';
import { afterLatency } from './events.ts';
import { takeFault } from './faults.ts';
import { hasNeverHadBot } from './installs.ts';
import { isForeign } from './loopback.ts';
import type { ApiRequest, Fault, Violation } from './model.ts';
import { createLimiter, tooManyRequests, type Limiter } from './rate-limits.ts';
import { parseBody, type RequestBody } from './request-body.ts';
import { APPLICATION_ROUTES } from './routes/application.ts';
import { CHANNEL_ROUTES } from './routes/channels.ts';
import { GUILD_ROUTES } from './routes/guilds.ts';
import { INTERACTION_ROUTES } from './routes/interactions.ts';
import { findRoute, type Call, type Reply, type Route } from './routes/route.ts';
import type { State } from './state.ts';

const ROUTES = [...INTERACTION_ROUTES, ...CHANNEL_ROUTES, ...GUILD_ROUTES, ...APPLICATION_ROUTES];
/** The error codes that a correct bot never provokes. */
const VIOLATIONS: Record<number, Violation['kind']> = {
  10014: 'invalid request',
  40005: 'invalid request',
  40060: 'acknowledged twice',
  50006: 'invalid request',
  50008: 'invalid request',
  50028: 'invalid request',
  50035: 'invalid request',
  50109: 'invalid request',
};

/** The kinds of fault that leave a request without a response. */
type Silence = 'hang' | 'close' | 'reset';

interface Incoming {
  request: ApiRequest;
  route?: Route;
  params: Call['params'];
  query: URLSearchParams;
  body: RequestBody;
}

const errorReply = (status: number, message: string, code = 0): Reply => ({ status, code, body: { message, code } });

function read(state: State, { method = '', url = '', headers }: IncomingMessage, raw: Buffer): Incoming {
  const [fullPath = '', query] = url.split('?');
  const path = unescape(fullPath.replace(/^\/api\/v10/, ''));
  const { route, params = {} } = (fullPath.startsWith('/api/v10/') && findRoute(ROUTES, method, path)) || {};
  const body = parseBody(raw, headers['content-type']);
  const request = {
    method,
    path,
    route: route?.name,
    channelId: params.channel ?? state.tokens.get(params.token ?? '')?.interaction.channelId,
    body: body.json,
    authorised: headers.authorization === `Bot ${state.token}`,
    at: state.clock.now(),
  };
  return { request, route, params, query: new URLSearchParams(query), body };
}

function violationOf(state: State, { code }: ApiError, params: Call['params']): Violation['kind'] | undefined {
  const channel = state.channels.get(params.channel ?? '');
  return channel && hasNeverHadBot(state, channel) ? 'not a member' : VIOLATIONS[code];
}

function handle(state: State, route: Route, { request, params, query, body }: Incoming): Reply {
  try {
    if (body.error) throw body.error;
    const result = route.handle(state, { params, query, json: body.json, uploads: body.uploads });
    return { status: result ? 200 : 204, body: result };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const kind = error instanceof InjectedError ? undefined : violationOf(state, error, params);
    if (kind) state.violations.push({ kind, detail: `${request.method} ${request.path}: ${error.message}` });
    return errorReply(error.status, error.message, error.code);
  }
}

function apply(state: State, limiter: Limiter, incoming: Incoming): Reply {
  const { request, route, params } = incoming;
  if (!route) {
    state.violations.push({ kind: 'unknown route', detail: `${request.method} ${request.path}` });
    return errorReply(404, '404: Not Found');
  }
  if (params.token === undefined && !request.authorised) return errorReply(401, '401: Unauthorized');
  const { headers, refusal } = limiter(request, params);
  const reply = refusal ?? handle(state, route, incoming);
  return { ...reply, headers: { ...headers, ...reply.headers } };
}

async function applyWithFault(fault: Fault, applyRequest: () => Reply): Promise<Reply | Silence> {
  const applied = 'afterApplying' in fault && fault.afterApplying ? applyRequest() : undefined;
  switch (fault.kind) {
    case 'delay':
      await sleep(fault.ms, undefined, { ref: false });
      return applied ?? applyRequest();
    case 'status':
      return errorReply(fault.status, `${fault.status}: Injected fault`);
    case 'rateLimit':
      return tooManyRequests(fault.scope ?? 'user', fault.retryAfterMs);
    case 'error': {
      const { status, message } = new ApiError(fault.code);
      return errorReply(fault.status ?? status, message, fault.code);
    }
    case 'page': {
      const headers = fault.retryAfterMs ? { 'Retry-After': String(Math.ceil(fault.retryAfterMs / 1000)) } : undefined;
      return { status: fault.status, headers, body: '<!doctype html><title>Access denied</title>' };
    }
    case 'ban':
      return errorReply(429, 'This address is blocked for now, for exceeding the rate limits too often.');
    default:
      return fault.kind;
  }
}

function send(state: State, response: ServerResponse, reply: Reply | Silence): void {
  if (reply === 'hang') return;
  // Node's own header would not follow a clock that a test has moved.
  response.setHeader('Date', new Date(state.clock.date()).toUTCString());
  if (reply === 'close') response.socket?.end();
  else if (reply === 'reset') response.socket?.resetAndDestroy();
  else if (!reply.body) response.writeHead(reply.status, reply.headers).end();
  else {
    const { body } = reply;
    const [type, text] = typeof body === 'string' ? ['text/html', body] : ['application/json', JSON.stringify(body)];
    const entity = { 'Content-Type': type, 'Content-Length': Buffer.byteLength(text) };
    response.writeHead(reply.status, { ...reply.headers, ...entity }).end(text);
  }
}

export function serveApi(state: State, server: Server): void {
  const limiter = createLimiter(state);

  async function answer(incoming: Incoming, response: ServerResponse): Promise<void> {
    const applyRequest = (): Reply => apply(state, limiter, incoming);
    const fault = takeFault(state, incoming.request);
    const reply = fault ? await applyWithFault(fault, applyRequest) : applyRequest();
    if (state.options.logRequests) {
      const { status, code, scope }: Reply = typeof reply === 'string' ? { status: 0 } : reply;
      state.requests.push({ ...incoming.request, status, code, scope });
    }
    afterLatency(state, () => send(state, response, reply));
  }

  server.on('request', (message, response) => {
    if (isForeign(message)) {
      send(state, response, errorReply(403, 'The sandbox answers only on loopback.'));
      return;
    }
    const chunks: Buffer[] = [];
    message.on('data', (chunk: Buffer) => chunks.push(chunk));
    message.on('end', () => {
      afterLatency(state, () => void answer(read(state, message, Buffer.concat(chunks)), response));
    });
  });
}
