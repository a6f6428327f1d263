// Suggests and reads time zones. Offsets and abbreviations are never read as a zone, because they do not follow the
// changes of the clocks, and IST alone means three countries.
import { allPlaces, cityOf, isSupported, searchKey, type Place } from '../places.ts';
import { MAX_TEXT_LENGTH } from './text.ts';

export interface ZoneMatch {
  /** The zone's current IANA name. */
  zone: string;
  /** What matched, such as "New York". */
  place: string;
}

/** These are suggested for an empty text, and come first among matches that are equally good. */
const MOST_USED = [
  'America/New_York',
  'America/Chicago',
  'America/Los_Angeles',
  'Europe/London',
  'Europe/Berlin',
  'America/Sao_Paulo',
  'Asia/Kolkata',
  'Australia/Sydney',
  'UTC',
  'America/Denver',
  'America/Toronto',
  'America/Mexico_City',
  'America/Bogota',
  'America/Argentina/Buenos_Aires',
  'Europe/Paris',
  'Europe/Madrid',
  'Europe/Moscow',
  'Europe/Istanbul',
  'Africa/Johannesburg',
  'Asia/Dubai',
  'Asia/Jakarta',
  'Asia/Manila',
  'Asia/Shanghai',
  'Asia/Tokyo',
  'Pacific/Auckland',
];

/** The zone in a suggestion's label, `New York (America/New_York)`. People paste that back. */
const zoneInLabel = (text: string): string | undefined => /\(([^()]+)\)\s*$/.exec(text)?.[1];

/** How well a place fits, where 0 is best. The loosest fit is a city among other words, as in "Paris, France". */
function distanceOf({ key, kind }: Place, typed: string): number | undefined {
  if (key === typed) return 0;
  if (kind === 'abbreviation') return undefined;
  if (key.startsWith(typed)) return 1;
  if (key.includes(` ${typed}`)) return 2;
  return kind === 'city' && ` ${typed} `.includes(` ${key} `) ? 3 : undefined;
}

const rankByUse = ({ zone }: Place): number => (MOST_USED.includes(zone) ? MOST_USED.indexOf(zone) : MOST_USED.length);

/** The zones to suggest for what has been typed so far, each once and the best first. */
export function zonesMatching(text: string, limit: number): ZoneMatch[] {
  if (text.length > MAX_TEXT_LENGTH) return [];
  const typed = searchKey(zoneInLabel(text) ?? text);
  if (typed === '') return MOST_USED.slice(0, limit).map((zone) => ({ zone, place: cityOf(zone) }));
  const ranked = allPlaces()
    .flatMap((place) => {
      const distance = distanceOf(place, typed);
      return distance === undefined ? [] : { ...place, distance };
    })
    .sort((one, other) => one.distance - other.distance || rankByUse(one) - rankByUse(other));
  const matches: ZoneMatch[] = [];
  for (const { kind, name, zone } of ranked)
    if (matches.length < limit && !matches.some((match) => match.zone === zone) && isSupported(zone))
      matches.push({ zone, place: kind === 'id' ? cityOf(zone) : name });
  return matches;
}

const placesNamed = (kind: Place['kind'], key: string): Place[] =>
  allPlaces().filter((place) => place.kind === kind && place.key === key);

/** The city of this name, unless there are several with different clocks. Sydney is not the town in Canada, though. */
function onlyCityNamed(key: string): Place | undefined {
  const cities = placesNamed('city', key);
  const famous = cities.find(({ zone }) => MOST_USED.includes(zone) && searchKey(cityOf(zone)) === key);
  return famous ?? (new Set(cities.map(({ mainZone }) => mainZone)).size === 1 ? cities[0] : undefined);
}

/** Reads an IANA name, a city or a suggestion's label as the current IANA name of a zone. */
export function readTimeZone(text: string): string | undefined {
  if (text.length > MAX_TEXT_LENGTH) return undefined;
  const place = placesNamed('id', searchKey(zoneInLabel(text) ?? text))[0] ?? onlyCityNamed(searchKey(text));
  return place && isSupported(place.zone) ? place.zone : undefined;
}
