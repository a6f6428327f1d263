// What people do in Discord's client: type messages, run commands, click buttons, choose from menus and submit modals.
import { autocompleteData, commandData, findCommand } from './command-input.ts';
import { inheritedOwners, ownersOfCommand } from './installs.ts';
import { INTERACTION_TYPES, startInteraction } from './interactions.ts';
import { COMPONENT_TYPES } from './layout.ts';
import { ALL_MENTIONS, pingsIn } from './mentions.ts';
import { menuNamed, menuWith, selectionData } from './menu-input.ts';
import { createMessage, EMPTY_BODY, isPublic, REPLY_TYPE, reviseMessage } from './messages.ts';
import type { Body, Channel, Choice, Interaction, Menu, Message, Modal, OptionValues, User } from './model.ts';
import { isLockedOut, may, maySend } from './permissions.ts';
import type { State } from './state.ts';

function typedBody(content: string, repliedTo?: Message): Body {
  if (content.length > 2000) throw new Error('A message holds at most 2,000 characters.');
  const pings = new Set(pingsIn(content, ALL_MENTIONS));
  if (repliedTo) pings.add(repliedTo.author.id);
  return { ...EMPTY_BODY, content, pings: [...pings] };
}

function filledFields({ fields }: Modal, texts: string[]): object[] {
  return fields.map(({ customId, label, required, minLength, maxLength }, index) => {
    const value = texts[index] ?? '';
    const fits = value === '' ? !required : value.length >= minLength && value.length <= maxLength;
    if (!fits) throw new Error(`${label} takes ${Math.max(1, minLength)} to ${maxLength} characters.`);
    return { type: 18, id: 2 * index + 1, component: { type: 4, id: 2 * index + 2, custom_id: customId, value } };
  });
}

interface TypingOptions {
  /** Discord's message type: 6, for one, is a system notice. */
  type?: number;
  webhook?: boolean;
  /** Puts the text into a Text Display, as another bot can. */
  hasLayout?: boolean;
  /** The message to reply to. A reply pings that message's author. */
  replyTo?: Message;
}

/** What a person does. Whatever Discord's own client would refuse throws an Error that says why. */
export interface People {
  /** Sends a message. This works with no bot connected too. */
  type(user: User, channel: Channel, text: string, options?: TypingOptions): Message;
  editMessage(message: Message, text: string): void;
  /** Runs a slash command, as in `command(ada, channel, 'event start', { role })`. An id can stand for its object. */
  command(user: User, channel: Channel, name: string, options?: OptionValues): Interaction;
  /** Types `text` into an option with autocomplete, and does not send the command yet. */
  autocomplete(user: User, channel: Channel, name: string, option: string, text: string): Interaction;
  /** Clicks a button. Edits change a message in place, so for a stale click keep a copy (`{ ...message }`). */
  click(user: User, message: Message, label: string): Interaction;
  /** Chooses the option with this label from a select menu, or several options if the menu allows that. */
  select(user: User, message: Message, ...labels: string[]): Interaction;
  /** Sets the menu with this placeholder to exactly these choices. With none, it clears the menu. */
  choose(user: User, message: Message, placeholder: string, ...choices: Choice[]): Interaction;
  /** Fills in, field by field, the modal that answered `opener`. Await `opener.answered` first. */
  submitModal(opener: Interaction, ...texts: string[]): Interaction;
}

export function createPeople(state: State): People {
  const lastTypedAt = new Map<string, number>();

  function visibleChannel(user: User, id: string): Channel {
    const channel = state.channels.get(id);
    if (!channel || !may(state, user, channel, 'ViewChannel')) throw new Error(`${user.name} cannot see the channel.`);
    return channel;
  }

  function checkMayWrite(user: User, { id }: Channel): void {
    const channel = visibleChannel(user, id);
    if (channel.kind === 'category' || !maySend(state, user, channel) || isLockedOut(state, user, channel)) {
      throw new Error(`${user.name} may not write in ${channel.name}.`);
    }
  }

  function checkMayReply(user: User, channel: Channel, message: Message): void {
    if (message.channelId !== channel.id || !isPublic(message) || !may(state, user, channel, 'ReadMessageHistory')) {
      throw new Error(`${user.name} cannot reply to that message.`);
    }
  }

  function checkSlowmode(user: User, channel: Channel): void {
    if (channel.slowmodeSeconds === 0 || user.bot || may(state, user, channel, 'ManageMessages')) return;
    const key = `${channel.id}:${user.id}`;
    if (state.clock.now() - (lastTypedAt.get(key) ?? 0) < channel.slowmodeSeconds * 1000) {
      throw new Error(`Slowmode holds ${user.name} back.`);
    }
    lastTypedAt.set(key, state.clock.now());
  }

  function visibleChannelOf(user: User, message: Message): Channel {
    const channel = visibleChannel(user, message.channelId);
    if (message.viewer && message.viewer.id !== user.id) throw new Error(`${user.name} cannot see the message.`);
    return channel;
  }

  function useComponent(user: User, channel: Channel, message: Message, data: object): Interaction {
    return startInteraction(state, user, channel, {
      type: INTERACTION_TYPES.click,
      source: state.messages.get(message.id),
      owners: inheritedOwners(state, channel, message.origin?.owners),
      data,
    });
  }

  function useMenu(user: User, message: Message, menu: Menu, choices: Choice[]): Interaction {
    const channel = visibleChannelOf(user, message);
    return useComponent(user, channel, message, selectionData(state, user, channel, menu, choices));
  }

  return {
    type(user, channel, text, { replyTo, type = replyTo && REPLY_TYPE, webhook = false, hasLayout = false } = {}) {
      checkMayWrite(user, channel);
      if (replyTo) checkMayReply(user, channel, replyTo);
      checkSlowmode(user, channel);
      const webhookId = webhook ? state.nextId() : undefined;
      const author = webhookId === undefined ? user : { ...user, id: webhookId, bot: true };
      if (hasLayout && !author.bot) throw new Error('Only a bot can send components.');
      const layout = hasLayout ? [{ type: COMPONENT_TYPES.text, id: 1, content: text }] : undefined;
      const body = { ...typedBody(text, replyTo), layout };
      return createMessage(state, channel, { author, type, webhookId, replyToId: replyTo?.id }, body);
    },

    editMessage(message, text) {
      const body = typedBody(text, state.messages.get(message.replyToId ?? ''));
      reviseMessage(state, state.messages.get(message.id) ?? message, body);
    },

    command(user, channel, commandName, options = {}) {
      checkMayWrite(user, channel);
      if (channel.archived) throw new Error('An archived thread takes no commands.');
      if (!may(state, user, channel, 'UseApplicationCommands')) throw new Error(`${user.name} may not use commands.`);
      const command = findCommand(state, user, channel, commandName);
      return startInteraction(state, user, channel, {
        type: INTERACTION_TYPES.command,
        commandName,
        owners: ownersOfCommand(state, user, channel, command),
        data: commandData(state, user, channel, command, commandName, options),
      });
    },

    autocomplete(user, channel, commandName, option, text) {
      const command = findCommand(state, user, channel, commandName);
      return startInteraction(state, user, channel, {
        type: INTERACTION_TYPES.autocomplete,
        owners: ownersOfCommand(state, user, channel, command),
        data: autocompleteData(command, commandName, option, text),
      });
    },

    click(user, message, label) {
      const channel = visibleChannelOf(user, message);
      const button = message.buttons.find((candidate) => (candidate.label || candidate.emoji) === label);
      if (!button) {
        throw new Error(`No button "${label}" among [${message.buttons.map((other) => other.label).join(', ')}].`);
      }
      if (button.disabled || button.customId === undefined) throw new Error(`"${label}" is disabled or a link.`);
      return useComponent(user, channel, message, {
        component_type: COMPONENT_TYPES.button,
        custom_id: button.customId,
      });
    },

    select: (user, message, ...labels) => useMenu(user, message, menuWith(message, labels), labels),
    choose: (user, message, placeholder, ...choices) =>
      useMenu(user, message, menuNamed(message, placeholder), choices),

    submitModal({ user, channelId, source, owners, outcome }, ...texts) {
      if (!outcome?.modal) throw new Error(`No modal is open: the outcome is ${outcome?.kind ?? 'still to come'}.`);
      const channel = visibleChannel(user, channelId);
      return startInteraction(state, user, channel, {
        type: INTERACTION_TYPES.modalSubmit,
        source,
        owners: inheritedOwners(state, channel, owners),
        data: { custom_id: outcome.modal.customId, components: filledFields(outcome.modal, texts) },
      });
    },
  };
}
