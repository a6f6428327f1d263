// Lets a handler use the database, and tells its player if that fails.
import type { Request } from '../discord/interactions/request.ts';
import { rejectionText } from '../engine/rejections.ts';
import { serviceOf } from '../platform/service-error.ts';
import { t } from '../view/text.ts';
import type { Needs } from './services.ts';

/** Runs `work`. If the database fails, the player is told `ifFailed`, and the result is undefined. */
export async function withStore<Value>(
  request: Request,
  { monitor }: Needs<'monitor'>,
  work: () => Promise<Value>,
  ifFailed = rejectionText('notSaved'),
): Promise<Value | undefined> {
  try {
    return await work();
  } catch (error) {
    if (serviceOf(error) !== 'database') throw error;
    monitor.fault('database', 'A command could not use the database', error, { channel: request.channelId });
    request.tell(ifFailed);
    return undefined;
  }
}

/** Like `withStore`, for a report such as /stats. Reports wait their turn, so that they never delay a game. */
export async function queuedReport<Value>(
  request: Request,
  needs: Needs<'monitor' | 'reports'>,
  report: () => Promise<Value>,
): Promise<Value | undefined> {
  const made = await withStore(request, needs, () => needs.reports(request.player, report), t('common.noDatabase'));
  // If it was the database that failed, the player has been told already, and a second answer is never sent.
  if (made === undefined) request.tell(t('common.tooBusy'));
  return made;
}
