// An `Api` that keeps one channel's messages in memory, and fails the requests that a test tells it to.
import { InteractionResponseType, MessageFlags, RESTJSONErrorCodes as Codes, SnowflakeUtil } from 'discord.js';

export const [BOT, CHANNEL, PLAYER] = ['100000000000000001', '100000000000000002', '100000000000000003'];

const failure = (failed, code?, retryMs?) => ({ failed, retryMs, error: Object.assign(new Error(failed), { code }) });

/** The request does not reach Discord, and the bot cannot tell. */
export const TIMEOUT = failure('unsure');
/** The request takes effect, but its response never comes. */
export const RESPONSE_LOST = { ...TIMEOUT, takesEffect: true };
export const RATE_LIMITED = failure('limited', undefined, 2000);
export const NO_PERMISSION = failure('blocked', Codes.MissingPermissions, 1000);
export const ARCHIVED = failure('blocked', Codes.InvalidActionOnArchivedThread, 1000);
export const INVALID = failure('rejected', Codes.InvalidFormBodyOrContentType);
export const TOO_LARGE = failure('rejected', Codes.RequestEntityTooLarge);
export const FILTERED = failure('rejected', Codes.MessageWasBlockedByAutomaticModeration);
export const ALREADY_ANSWERED = failure('rejected', Codes.InteractionHasAlreadyBeenAcknowledged);
export const NO_CHANNEL = failure('gone', Codes.UnknownChannel);
export const DEAD_TOKEN = failure('gone', Codes.UnknownWebhook);
const NO_MESSAGE = failure('gone', Codes.UnknownMessage);

const textsIn = ({ content, components = [] }) => [content ?? [], ...components.map(textsIn)].flat();

/** The text of a message or of a request's body, whether that is plain or has Components V2. */
const textOf = (message) => textsIn(message).filter(Boolean).join('\n');

export const labelsOf = ({ label, components = [] }) => [label ?? [], ...components.map(labelsOf)].flat();

const VERBS = { GET: 'read', PATCH: 'edit', DELETE: 'delete' };

function kindOf({ method, route }) {
  if (route.endsWith('/callback')) return 'respond';
  if (route.endsWith('/messages')) return method === 'POST' ? 'post' : 'read history';
  if (route === `/channels/${CHANNEL}`) return 'read channel';
  return method === 'PUT' ? 'react' : `${VERBS[method]} by ${route.startsWith('/webhooks') ? 'token' : 'channel'}`;
}

export function scriptedApi(clock) {
  const messages = new Map();
  const nonces = new Map();
  /** For each token, the message that was pressed, and once it has been answered, the one that it leads to. */
  const interactions = new Map();
  const requests = [];
  const faults = new Map();
  const newId = () => String(SnowflakeUtil.generate({ timestamp: Math.floor(clock.now()) }));
  let lastId = BigInt(newId());

  function create(fields) {
    const message = { id: String(++lastId), channel_id: CHANNEL, author: { id: BOT }, content: '', ...fields };
    messages.set(message.id, message);
    return message;
  }

  /** No edit can make an ephemeral message public. */
  const edit = (message, fields) =>
    Object.assign(message, fields, {
      content: fields.content ?? '',
      flags: fields.flags | (message.flags & MessageFlags.Ephemeral),
      edited_timestamp: new Date(clock.now()).toISOString(),
    });

  function respond(interaction, { type, data }) {
    if (interaction.isAnswered) return ALREADY_ANSWERED;
    const { ChannelMessageWithSource, DeferredChannelMessageWithSource, UpdateMessage } = InteractionResponseType;
    const isNew = type === ChannelMessageWithSource || type === DeferredChannelMessageWithSource;
    const message = isNew
      ? create({ ...data, interaction_metadata: { id: interaction.id } })
      : messages.get(interaction.sourceId);
    if (type === UpdateMessage && !message) return NO_MESSAGE;
    if (type === UpdateMessage) edit(message, data);
    Object.assign(interaction, { isAnswered: true, originalId: message?.id });
    return { body: { resource: { type, message } } };
  }

  function apply(kind, { method, route, body, query }) {
    const [, , , token, id] = route.split('/');
    if (kind === 'respond') return respond(interactions.get(token), body);
    if (kind === 'react' || kind === 'read channel') return { body: {} };
    if (kind === 'read history') {
      const isListed = (message) =>
        BigInt(message.id) > BigInt(query.after) && !(message.flags & MessageFlags.Ephemeral);
      return { body: [...messages.values()].filter(isListed) };
    }
    if (kind === 'post' && !nonces.has(body.nonce)) nonces.set(body.nonce, create(body).id);
    const isByToken = kind.endsWith('token');
    if (isByToken && !interactions.get(token)?.isAnswered) return DEAD_TOKEN;
    const message = messages.get(
      kind === 'post' ? nonces.get(body.nonce) : isByToken ? interactions.get(token).originalId : id,
    );
    if (!message) return NO_MESSAGE;
    if (method === 'PATCH') edit(message, body);
    if (method === 'DELETE') messages.delete(message.id);
    return { body: message };
  }

  async function send(call) {
    const kind = kindOf(call);
    requests.push({ ...call, kind, at: clock.monotonic() });
    const scripted = faults.get(kind);
    const fault = scripted && scripted.times-- > 0 ? scripted.fault : undefined;
    const outcome = fault && !fault.takesEffect ? fault : apply(kind, call);
    return fault ?? (outcome.failed ? outcome : { body: structuredClone(outcome.body), headers: new Headers() });
  }

  return {
    api: { asBot: send, byToken: send, isBanned: () => false },
    messages,
    requests,
    create,
    kinds: () => requests.map(({ kind }) => kind),
    /** The text of every message that exists, oldest first. */
    screen: () => [...messages.values()].map(textOf),
    /** Makes the next requests of this kind fail. With `times` of 0 they work again. */
    fail: (kind, fault, times = Infinity) => void faults.set(kind, { fault, times }),
    forgetNonces: () => nonces.clear(),
    /** Begins an interaction, which is a press if it has a `sourceId`. */
    interact(sourceId?) {
      const id = newId();
      interactions.set(`token-${id}`, { id, sourceId });
      return { id, token: `token-${id}` };
    },
  };
}
