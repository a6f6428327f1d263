import { RequestMethod, Routes } from 'discord.js';
import type { Worded } from '../../card.ts';
import type { Outgoing } from '../../sessions/ports.ts';
import type { Call } from '../api.ts';
import { flagsFor, render } from '../render.ts';

/** Safe to repeat: Discord answers a nonce that it knows with the earlier message. */
export const postCall = ({ channelId, id }: Outgoing, card: Worded): Call => ({
  method: RequestMethod.Post,
  route: Routes.channelMessages(channelId),
  body: { ...render(card), flags: flagsFor(card), nonce: id, enforce_nonce: true },
});
