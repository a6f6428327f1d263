import { MessageType, SnowflakeUtil, type APIMessage } from 'discord.js';
import type { Move } from '../../games/game.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';

/**
 * Reads a message as a move, unless no person typed it. A mention of the bot or of its own role is taken out of the
 * text, and shows that the move is addressed to the bot. Without the Message Content intent the text may be empty.
 */
export function moveFrom(
  { botId, channels }: { botId: string; channels: ChannelCache },
  message: APIMessage,
): Move | undefined {
  const { id, author, content, mention_roles: roles } = message;
  const isTyped = message.type === MessageType.Default || message.type === MessageType.Reply;
  if (!isTyped || author.bot || author.system || message.webhook_id) return undefined;
  const role = roles.length > 0 ? roles.find((roleId) => roleId === channels.ownRole(message.channel_id)) : undefined;
  const text = content.replace(new RegExp(`<@(?:!?${botId}${role ? `|&${role}` : ''})>[,:]?`, 'g'), ' ');
  const via = role !== undefined || text !== content ? 'mention' : 'chat';
  return { kind: 'move', id, player: author.id, text, via, sentAt: SnowflakeUtil.timestampFrom(id) };
}
