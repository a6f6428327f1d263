export { installLine } from './cards/standard-parts.ts';
