import { MessageType, SnowflakeUtil, type APIMessage } from 'discord.js';
import type { Move } from '../games/game.ts';

/** A message as a move, unless no person typed it. A mention of the bot is taken out, and marks it as meant. */
export function moveFrom(message: APIMessage, botId: string, isDirect: boolean): Move | undefined {
  const isTyped = message.type === MessageType.Default || message.type === MessageType.Reply;
  if (!isTyped || message.author.bot || message.author.system || message.webhook_id) return undefined;
  const text = message.content.replace(new RegExp(`<@!?${botId}>[,:]?`, 'g'), ' ');
  if (message.content === '') return undefined;
  const via = isDirect || text !== message.content ? 'mention' : 'chat';
  return {
    kind: 'move',
    id: message.id,
    player: message.author.id,
    text,
    via,
    sentAt: SnowflakeUtil.timestampFrom(message.id),
  };
}
