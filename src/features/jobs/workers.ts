// The list of all kinds of job. At their `perSecond`, all workers together stay under Discord's global rate limit.
import { roleWorker } from '../champion/role-worker.ts';
import { recapWorker } from '../daily/recap/worker.ts';
import { titleWorker } from '../daily/titles.ts';
import { scheduleWorker } from '../event/schedule/worker.ts';
import type { Services } from '../services.ts';
import type { Worker } from './scheduler.ts';

export const WORKERS: Worker<Services>[] = [recapWorker, titleWorker, roleWorker, scheduleWorker];
