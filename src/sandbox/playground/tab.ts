// One browser tab: who it plays as, where it looks, and what it asks the sandbox to do.
import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { Interaction, Message } from '../index.ts';
import type { Action, Update } from './protocol.ts';
import type { Stage } from './stage.ts';
import { sendLine } from './typing.ts';
import { DM_ID, viewOf } from './view.ts';

const actionSchema: z.ZodType<Action> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('look'), playerId: z.string(), channelId: z.string() }),
  z.object({ kind: z.literal('send'), line: z.string().trim().min(1) }),
  z.object({ kind: z.literal('click'), messageId: z.string(), customId: z.string() }),
  z.object({ kind: z.literal('submit'), texts: z.array(z.string()) }),
  z.object({ kind: z.literal('dismiss'), messageId: z.string() }),
]);

export function serveTab(stage: Stage, socket: WebSocket): void {
  const { sandbox, players, guild, lobby } = stage;
  let [player] = players;
  let channel = lobby;
  let modalOpener: Interaction | undefined;

  const send = (update: Update): void => socket.send(JSON.stringify(update));
  const sendView = (): void => send({ kind: 'view', view: viewOf(stage, player, channel) });
  const shownMessage = (id: string): Message | undefined =>
    sandbox.messages(channel, player).find((message) => message.id === id);

  function look(playerId: string, channelId: string): void {
    player = players.find(({ id }) => id === playerId) ?? players[0];
    const inGuild = sandbox.channels(guild).find(({ id }) => id === channelId) ?? lobby;
    channel = channelId === DM_ID ? sandbox.dm(player) : inGuild;
    sendView();
  }

  function click(messageId: string, customId: string): Interaction {
    const message = shownMessage(messageId);
    const button = message?.buttons.find((candidate) => candidate.customId === customId);
    if (!message || !button) throw new Error('That button is gone.');
    // Two buttons may share a label, so the sandbox is shown only the one that was pressed.
    return sandbox.click(player, { ...message, buttons: [button] }, button.label || (button.emoji ?? ''));
  }

  function dismiss(messageId: string): void {
    const message = shownMessage(messageId);
    if (message?.viewer) sandbox.deleteMessage(message);
  }

  function perform(action: Action): Interaction | undefined {
    if (action.kind === 'send') return sendLine(stage, player, channel, action.line);
    if (action.kind === 'click') return click(action.messageId, action.customId);
    if (action.kind === 'submit') return modalOpener && sandbox.submitModal(modalOpener, ...action.texts);
    if (action.kind === 'look') look(action.playerId, action.channelId);
    else dismiss(action.messageId);
    return undefined;
  }

  async function receive(text: string): Promise<void> {
    let action: Action | undefined;
    try {
      action = actionSchema.parse(JSON.parse(text));
      const interaction = perform(action);
      const outcome = await interaction?.answered;
      if (outcome?.kind === 'timed out') throw new Error('The application did not respond.');
      if (outcome?.kind !== 'modal') return;
      modalOpener = interaction;
      send({ kind: 'modal', modal: outcome.modal });
    } catch (error) {
      const line = action?.kind === 'send' ? action.line : undefined;
      send({ kind: 'problem', text: error instanceof Error ? error.message : String(error), line });
    }
  }

  const unsubscribe = sandbox.onChange(({ message }) => {
    if (!message || message.channelId === channel.id) sendView();
  });
  socket.on('message', (data: Buffer) => void receive(data.toString()));
  socket.on('close', unsubscribe);
}
