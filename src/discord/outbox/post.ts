import { RequestMethod, Routes } from 'discord.js';
import type { MessageBody } from '../render/render.ts';
import type { Call } from '../rest/api.ts';
import type { Queued } from '../transport.ts';

/** Safe to repeat: Discord answers a nonce that it knows with the earlier message, or with 10008 if that is deleted. */
export const postCall = ({ channelId, id }: Queued, message: MessageBody, flags = 0): Call => ({
  method: RequestMethod.Post,
  route: Routes.channelMessages(channelId),
  body: { ...message, flags, nonce: id, enforce_nonce: true },
});
