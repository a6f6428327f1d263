// Serves one browser tab: keeps its current player and channel, performs its actions in the sandbox, and sends it
// views.
import type { WebSocket } from 'ws';
import * as z from 'zod';
import type { Interaction, Message } from '../sandbox/index.ts';
import { LOCALES } from '../sandbox/locales.ts';
import { choiceFor } from './menus.ts';
import { channelsOf, channelView } from './places.ts';
import type { Action, Answer, Request, Skip, Update } from './protocol.ts';
import type { Stage } from './stage.ts';
import { sendLine } from './typing.ts';
import { viewOf } from './view.ts';

const HOUR_MS = 3_600_000;
const SKIP_MS: Record<Skip, number> = { hour: HOUR_MS, day: 24 * HOUR_MS, week: 7 * 24 * HOUR_MS };
/** A skip would take a player's time to answer in an instant, so it allows only the actions that the bot never sees. */
const ALLOWED_IN_SKIP: Action['kind'][] = ['look', 'setLocale', 'dismiss'];

const actionSchema: z.ZodType<Action> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('look'), playerId: z.string(), channelId: z.string() }),
  z.object({ kind: z.literal('setLocale'), playerId: z.string(), locale: z.string() }),
  z.object({ kind: z.literal('send'), line: z.string().trim().min(1), replyToId: z.string().optional() }),
  z.object({ kind: z.literal('click'), messageId: z.string(), customId: z.string() }),
  z.object({ kind: z.literal('select'), messageId: z.string(), customId: z.string(), values: z.array(z.string()) }),
  z.object({ kind: z.literal('skip'), by: z.enum(['hour', 'day', 'week']) }),
  z.object({ kind: z.literal('submit'), modalId: z.string(), texts: z.array(z.string()) }),
  z.object({ kind: z.literal('dismiss'), messageId: z.string() }),
]);
const requestSchema: z.ZodType<Request> = z.object({ serial: z.int(), action: actionSchema });

function readRequest(text: string): Request | undefined {
  try {
    return requestSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function serveTab(stage: Stage, socket: WebSocket): void {
  const { runId, sandbox, time, players, lobby, modalOpeners, lookedAt } = stage;
  let [player] = players;
  let channel = lobby;

  const send = (update: Update): void => socket.send(JSON.stringify(update));
  const shownMessage = (id: string): Message | undefined =>
    sandbox.messages(channel, player).find((message) => message.id === id);

  function sendView(): void {
    lookedAt.set(`${player.id}:${channel.id}`, sandbox.now());
    send({ kind: 'view', view: viewOf(stage, player, channel) });
  }

  function switchView(playerId: string, channelId: string): void {
    player = players.find(({ id }) => id === playerId) ?? players[0];
    channel = channelsOf(stage, player).find((each) => channelView(stage, each).id === channelId) ?? lobby;
    sendView();
  }

  function setLocale(playerId: string, wanted: string): void {
    const user = players.find(({ id }) => id === playerId);
    const locale = LOCALES.find((each) => each === wanted);
    if (!user || !locale) throw new Error('There is no such player or language.');
    sandbox.setLocale(user, locale);
  }

  function type(line: string, replyToId: string | undefined): Interaction | undefined {
    const replyTo = replyToId === undefined ? undefined : shownMessage(replyToId);
    return sendLine(stage, player, channel, line, replyTo);
  }

  function click(messageId: string, customId: string): Interaction {
    const message = shownMessage(messageId);
    const button = message?.buttons.find((candidate) => candidate.customId === customId);
    if (!message || !button) throw new Error('That button is gone.');
    // Two buttons may share a label, so the sandbox is shown only the one that was pressed.
    return sandbox.click(player, { ...message, buttons: [button] }, button.label || (button.emoji ?? ''));
  }

  function select(messageId: string, customId: string, values: string[]): Interaction {
    const message = shownMessage(messageId);
    const menu = message?.menus.find((candidate) => candidate.customId === customId);
    if (!message || !menu) throw new Error('That menu is gone.');
    const choices = values.map((value) => choiceFor(stage, channel, menu, value));
    // Two menus may share a placeholder and two options a label, so the sandbox is shown one menu, labelled by value.
    const options = menu.options.map((option) => ({ ...option, label: option.value }));
    const menus = [{ ...menu, placeholder: customId, options }];
    return sandbox.choose(player, { ...message, menus }, customId, ...choices);
  }

  function submit(modalId: string, texts: string[]): Interaction {
    const opener = modalOpeners.get(modalId);
    if (!opener) throw new Error('This form can no longer be sent.');
    return sandbox.submitModal(opener, ...texts);
  }

  function dismiss(messageId: string): void {
    const message = shownMessage(messageId);
    if (message?.viewer) sandbox.deleteMessage(message);
  }

  function perform(action: Exclude<Action, { kind: 'skip' }>): Interaction | undefined {
    if (action.kind === 'send') return type(action.line, action.replyToId);
    if (action.kind === 'click') return click(action.messageId, action.customId);
    if (action.kind === 'select') return select(action.messageId, action.customId, action.values);
    if (action.kind === 'submit') return submit(action.modalId, action.texts);
    if (action.kind === 'look') switchView(action.playerId, action.channelId);
    else if (action.kind === 'setLocale') setLocale(action.playerId, action.locale);
    else dismiss(action.messageId);
    return undefined;
  }

  async function answerTo(action: Action): Promise<Answer> {
    if (time.isSkipping() && !ALLOWED_IN_SKIP.includes(action.kind))
      throw new Error('Wait until the clock has moved on.');
    if (action.kind === 'skip') return time.skip(sandbox, SKIP_MS[action.by]).then(() => ({}));
    const interaction = perform(action);
    if (!interaction) return {};
    const { kind, message, modal } = await interaction.answered;
    if (kind === 'timed out') return { problem: 'The application did not respond.' };
    if (action.kind === 'submit') modalOpeners.delete(action.modalId);
    if (!modal) return { messageId: message?.id };
    modalOpeners.set(interaction.id, interaction);
    return { modal: { ...modal, id: interaction.id, runId } };
  }

  async function receive(text: string): Promise<void> {
    const request = readRequest(text);
    // The page takes a closed connection as the failure of all that it is waiting for.
    if (!request) return socket.close(1008, 'Not a request.');
    const answer = await answerTo(request.action).catch((error: unknown) => ({
      problem: error instanceof Error ? error.message : String(error),
    }));
    send({ kind: 'answer', serial: request.serial, answer });
  }

  const unsubscribe = sandbox.onChange(({ kind, message }) => {
    // A skip sends its own views at intervals, since it can bring hundreds of changes in a second.
    if (time.isSkipping()) return;
    const changesUnread = kind === 'created' || kind === 'deleted';
    if (!message || message.channelId === channel.id || changesUnread) sendView();
  });
  socket.on('message', (data: Buffer) => void receive(data.toString()));
  socket.on('close', unsubscribe);
  socket.on('close', time.onSkip(sendView));
  send({ kind: 'hello', runId });
}
