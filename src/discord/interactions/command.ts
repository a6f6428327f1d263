import type { APIApplicationCommandOptionChoice, RESTPostAPIChatInputApplicationCommandsJSONBody } from 'discord.js';
import type { Engine } from '../../engine/engine.ts';
import type { Names } from '../../engine/names.ts';
import type { Languages } from '../../features/setup/languages.ts';
import type { Monitor } from '../../platform/monitor.ts';
import type { ReportQueue } from '../../platform/report-queue.ts';
import type { Store } from '../../store/store.ts';
import type { DiscordClock } from '../clock.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import type { Messaging } from '../messaging.ts';
import type { Outbox } from '../outbox/outbox.ts';
import type { Rest } from '../rest/rest.ts';
import type { Access } from './access.ts';
import type { Options, Request } from './request.ts';

/** What a command can reach. */
export interface App {
  /** By name. */
  commands: Map<string, Command>;
  engine: Engine;
  names: Names;
  languages: Languages;
  outbox: Pick<Outbox, 'post' | 'liveCardOf' | 'channelOf' | 'forget'>;
  store: Store;
  reports: ReportQueue;
  applicationId: string;
  botId: string;
  rest: Rest;
  channels: ChannelCache;
  clock: DiscordClock;
  messaging: Messaging;
  monitor: Monitor;
  /** Whether Message Content is switched on. */
  hasMessageContent: boolean;
  /** Discord's time. The host's clock may be wrong. */
  now: () => number;
}

/** Handles a click or a modal. `args` is the rest of the button's action; a modal's text comes as `typed`. */
export type Action = (request: Request, args: string[], app: App, typed: string) => Promise<void> | void;

export interface Command extends Access {
  definition: { toJSON(): RESTPostAPIChatInputApplicationCommandsJSONBody };
  run(request: Request, options: Options, app: App): Promise<void> | void;
  /** The suggestions for an option with autocomplete, from what has been typed into it so far. */
  suggest?(request: Request, options: Options, app: App): Promise<APIApplicationCommandOptionChoice[]>;
  /** By the first part of a button's action. Old messages keep their buttons, so a name stays once it is released. */
  actions?: Record<string, Action>;
}
