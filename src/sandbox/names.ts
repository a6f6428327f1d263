// What Discord's client calls a person.
import type { Channel, User } from './model.ts';
import { guildOf, type State } from './state.ts';

export const usernameOf = ({ name }: User): string => name.toLowerCase();

export const displayName = (state: State, user: User, channel: Channel): string =>
  guildOf(state, channel)?.nicks.get(user.id) ?? user.globalName ?? usernameOf(user);
