export { MAX_WAITING_EACH } from './match/queue.ts';
