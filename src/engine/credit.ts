export { creditDaily } from '../features/daily/credit.ts';
