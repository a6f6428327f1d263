import type { App } from '../discord/interactions/command.ts';
import type { Request } from '../discord/interactions/request.ts';
import { wordsFor } from '../engine/rejections.ts';
import { serviceOf } from '../platform/service-error.ts';
import { t } from '../view/text.ts';

const NO_DATABASE = t('common.noDatabase');

/** Runs `work` against the store. If the database fails, the player is told `ifNot` and the result is undefined. */
export async function withStore<Value>(
  request: Request,
  app: App,
  work: () => Promise<Value>,
  ifNot = wordsFor('notSaved'),
): Promise<Value | undefined> {
  try {
    return await work();
  } catch (error) {
    if (serviceOf(error) !== 'database') throw error;
    app.monitor.fault('database', 'A command could not use the database', error, { channel: request.channelId });
    request.tell(ifNot);
    return undefined;
  }
}

/** Like `withStore`, for a report, which waits its turn so that it never gets in a game's way. */
export async function queuedReport<Value>(
  request: Request,
  app: App,
  report: () => Promise<Value>,
): Promise<Value | undefined> {
  const made = await withStore(request, app, () => app.reports(request.player, report), NO_DATABASE);
  // If the store failed, the player has been told already, and a reply is only ever sent once.
  if (made === undefined) request.tell(t('common.tooBusy'));
  return made;
}
