// The helpers that the end-to-end tests of hosting and upgrading share with those of faults.
export { QUESTION, SEED } from '../../harness/cards.ts';
export { query, resultsOf } from '../../harness/database.ts';
export { BAD_GATEWAY, HIDES, strike } from '../../harness/faults.ts';
export { healthOf, timesLogged, WATCHED } from '../../harness/monitoring.ts';
export { ownServer } from '../../harness/server.ts';
