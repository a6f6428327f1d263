export { query, resultsOf } from '../../harness/database.ts';
