// What the page and its server say to each other over one WebSocket. Both sides import this file.

export interface ChoiceView {
  value: string;
  /** What else can be typed for it. The first is the one that the player is shown. */
  names: string[];
}

export interface OptionView {
  name: string;
  description: string;
  required: boolean;
  kind: 'text' | 'number' | 'boolean' | 'mention' | 'channel';
  /** Every value that it takes, where they can be listed. */
  choices: ChoiceView[];
  bounds?: string;
}

/** A subcommand is a command of its own here, with a space in its name. */
export interface CommandView {
  name: string;
  description: string;
  options: OptionView[];
}

export interface ButtonView {
  label: string;
  emoji?: string;
  style: number;
  customId?: string;
  url?: string;
  disabled: boolean;
}

export interface MenuView {
  customId: string;
  placeholder?: string;
  options: { label: string; value: string; description?: string; emoji?: string; isDefault: boolean }[];
  minValues: number;
  maxValues: number;
  disabled: boolean;
}

export interface ImageView {
  url: string;
  alt: string;
  /** Whether the `url` leads to another server, and not to a file that the bot has uploaded. */
  isExternal: boolean;
  /** The size in pixels, if that is known. */
  width?: number;
  height?: number;
}

export type ComponentView =
  | { kind: 'text'; content: string }
  | { kind: 'row'; buttons: ButtonView[] }
  | { kind: 'menu'; menu: MenuView }
  | { kind: 'section'; texts: string[]; accessory: ButtonView | ImageView }
  | { kind: 'separator'; hasLine: boolean; isLarge: boolean }
  | { kind: 'gallery'; images: ImageView[] }
  | { kind: 'file'; name: string; url: string; size: number }
  | { kind: 'container'; accent?: number; components: ComponentView[] };

/** By id, the mentioned users whose names the player's client knows. */
export type Names = Record<string, string>;

export interface MessageView {
  id: string;
  author: { id: string; name: string; bot: boolean };
  /** All that the message shows, from top to bottom. */
  components: ComponentView[];
  names: Names;
  /** The line above a reply to a command, such as "Ada used /help". */
  cause?: string;
  /** The start of the message that this one replies to, as it reads now. A deleted one has no `author`. */
  quote?: { author?: string; text: string; names: Names };
  reactions: string[];
  sentAt: number;
  edited: boolean;
  ephemeral: boolean;
  pingsPlayer: boolean;
  loading: boolean;
}

export interface ChannelView {
  id: string;
  name: string;
  /** The bot is not a member of a `groupDm` or an `otherServer`. */
  kind: 'text' | 'thread' | 'dm' | 'groupDm' | 'otherServer';
  /** The category that it is in, which for a thread is that of its channel. */
  category?: { id: string; name: string };
}

export interface ModalView {
  id: string;
  /** The run of the playground that opened the modal. After a restart, the modal cannot be submitted. */
  runId: string;
  title: string;
  fields: {
    label: string;
    description?: string;
    placeholder?: string;
    value?: string;
    required: boolean;
    minLength: number;
    maxLength: number;
  }[];
}

/** Everything that one player sees in one channel. */
export interface View {
  playerId: string;
  /** The player's Discord language, and those that they can switch to. */
  locale: string;
  languages: { locale: string; name: string; isTranslated: boolean }[];
  channel: ChannelView;
  /** What is different about this channel. */
  note?: string;
  botIsOnline: boolean;
  /** The playground's time, in milliseconds since 1970. */
  now: number;
  /** Whether the clock is being moved on. */
  isSkipping: boolean;
  /** Each player's roles are listed from the highest down. */
  players: { id: string; name: string; roles: string[] }[];
  channels: (ChannelView & { unread: number })[];
  /** The users and roles that can be mentioned, each by typing its `handle`. Only those with `isHere` are suggested. */
  mentions: { id: string; name: string; handle: string; isRole: boolean; isHere: boolean }[];
  commands: CommandView[];
  /** Set when there are no `commands`. */
  whyNoCommands?: string;
  /** The first few commands, which an empty channel offers as buttons. */
  starters: CommandView[];
  messages: MessageView[];
}

/** How far the clock can be moved on at once. */
export type Skip = 'hour' | 'day' | 'week';

/** What the page asks the server to do. `look` switches the tab to another player or channel. */
export type Action =
  | { kind: 'look'; playerId: string; channelId: string }
  | { kind: 'setLocale'; playerId: string; locale: string }
  | { kind: 'send'; line: string; replyToId?: string }
  | { kind: 'click'; messageId: string; customId: string }
  | { kind: 'select'; messageId: string; customId: string; values: string[] }
  | { kind: 'skip'; by: Skip }
  | { kind: 'submit'; modalId: string; texts: string[] }
  | { kind: 'dismiss'; messageId: string };

/** Each request gets one answer with its `serial`, once the bot has responded or has run out of time. */
export interface Request {
  serial: number;
  action: Action;
}

export interface Answer {
  problem?: string;
  modal?: ModalView;
  /** The message that the bot posted or updated in response. */
  messageId?: string;
}

/** What the server sends to the page. */
export type Update =
  /** `runId` is new each time the playground starts. */
  { kind: 'hello'; runId: string } | { kind: 'view'; view: View } | { kind: 'answer'; serial: number; answer: Answer };
