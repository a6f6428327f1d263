// What the features work with. `cli/bot.ts` builds one of each, and every function names those that it needs.
import type { ChannelCache } from '../discord/gateway/channel-cache.ts';
import type { RoleCache } from '../discord/gateway/role-cache.ts';
import type { Access } from '../discord/interactions/access.ts';
import type { SlashCommand } from '../discord/interactions/command.ts';
import type { Installers } from '../discord/interactions/installers.ts';
import type { Outbox } from '../discord/outbox/outbox.ts';
import type { Rest } from '../discord/rest/rest.ts';
import type { Engine } from '../engine/engine.ts';
import type { Names } from '../engine/names.ts';
import type { Clock } from '../platform/clock.ts';
import type { Monitor } from '../platform/monitor.ts';
import type { ReportQueue } from '../platform/report-queue.ts';
import type { Store } from '../store/store.ts';
import type { Painter } from '../view/pictures/painter.ts';
import type { PairLock } from './duel/pair-lock.ts';
import type { Scheduler } from './jobs/scheduler.ts';
import type { RecentPresses } from './play/recent-presses.ts';
import type { Languages } from './setup/languages.ts';

export interface Services {
  engine: Engine;
  store: Store;
  names: Names;
  languages: Languages;
  installers: Installers;
  outbox: Pick<Outbox, 'post' | 'liveCardOf' | 'channelOf' | 'forget'>;
  rest: Rest;
  channels: ChannelCache;
  roles: RoleCache;
  scheduler: Pick<Scheduler, 'check'>;
  /** The clock follows Discord's time of day, since the machine's may be wrong. */
  clock: Clock;
  monitor: Monitor;
  reports: ReportQueue;
  painter: Painter;
  recentPresses: RecentPresses;
  pairLock: PairLock;
  /** Who may use each command and where, by the command's name. */
  commandAccess: Map<string, Access>;
  botId: string;
  /** Whether the bot has the Message Content intent, without which it cannot read typed answers in a server. */
  hasMessageContent: boolean;
}

/** Just these services, as in `Needs<'engine' | 'store'>`. */
export type Needs<Name extends keyof Services> = Pick<Services, Name>;

export type Command = SlashCommand<Services>;
