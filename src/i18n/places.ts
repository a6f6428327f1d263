// The names by which a time zone can be found. They come from @vvo/tzdb, because Intl knows no cities and has outdated
// names such as Asia/Calcutta. Few processes ever need them, so they are loaded at first use.
import { createRequire } from 'node:module';
import type { RawTimeZone } from '@vvo/tzdb';
import { LANGUAGES } from './languages.ts';
import { memoized } from './memoized.ts';
import { folded, wordsIn } from './typed/text.ts';

export interface Place {
  /**
   * An `id` is an IANA name, current or old. A `region` is a country or a name such as "Eastern Time". Neither a region
   * nor an abbreviation says for certain which zone is meant.
   */
  kind: 'city' | 'id' | 'region' | 'abbreviation';
  name: string;
  /** The name as `searchKey` gives it. */
  key: string;
  /** The zone's current IANA name. */
  zone: string;
  /** The main zone among those of the country that show the same time all year. */
  mainZone: string;
}

/** An old name that ends in a city, unlike `US/Eastern` and `Australia/West`. */
const ENDS_IN_CITY = /^(?:Africa|America|Asia|Europe)\//;

/** Well-known cities that the library lacks, since it has only the four largest of each zone. */
const MORE_CITIES = {
  'America/New_York': ['Atlanta', 'Baltimore', 'Boston', 'Charlotte', 'Miami', 'Orlando', 'Pittsburgh', 'Washington'],
  'America/Chicago': ['Austin', 'Kansas City', 'Minneapolis', 'Nashville', 'New Orleans'],
  'America/Denver': ['Salt Lake City'],
  'America/Los_Angeles': ['Las Vegas', 'Sacramento', 'Seattle'],
};

const require = createRequire(import.meta.url);

/** A name without case, accents and punctuation, so that `america/new york` is `America/New_York`. */
export const searchKey = (name: string): string => wordsIn(folded(name.normalize('NFKC'))).join(' ');

export const cityOf = (zone: string): string => zone.slice(zone.lastIndexOf('/') + 1).replaceAll('_', ' ');

function loadPlaces(): Place[] {
  const current = new Set(require('@vvo/tzdb/time-zones-names.json') as string[]);
  const countries = LANGUAGES.map(({ code }) => new Intl.DisplayNames(code, { type: 'region' }));
  const places: Place[] = [];
  const add = (kind: Place['kind'], names: (string | undefined)[], mainZone: string, zone = mainZone): void => {
    for (const name of new Set(names)) if (name) places.push({ kind, name, key: searchKey(name), zone, mainZone });
  };

  add('id', ['UTC', 'Etc/UTC'], 'UTC');
  for (const raw of require('@vvo/tzdb/raw-time-zones.json') as RawTimeZone[]) {
    const zones = raw.group.filter((id) => current.has(id));
    // The old names in capitals are left out, since most are abbreviations such as EST and CET.
    const oldIds = raw.group.filter((id) => !current.has(id) && /[a-z]/.test(id));
    for (const zone of zones) {
      add('city', [cityOf(zone)], raw.name, zone);
      add('id', [zone], raw.name, zone);
    }
    const cities = [...raw.mainCities, ...oldIds.filter((id) => ENDS_IN_CITY.test(id)).map(cityOf)];
    for (const city of cities)
      add(
        'city',
        [city],
        raw.name,
        zones.find((zone) => searchKey(cityOf(zone)) === searchKey(city)),
      );
    add('id', oldIds, raw.name);
    add(
      'region',
      [raw.alternativeName, raw.countryName, ...countries.map((names) => names.of(raw.countryCode))],
      raw.name,
    );
    add('abbreviation', [raw.abbreviation, raw.dstAbbreviation], raw.name);
  }
  for (const [zone, cities] of Object.entries(MORE_CITIES)) add('city', cities, zone);
  return places;
}

let loaded: Place[] | undefined;

export const allPlaces = (): Place[] => (loaded ??= loadPlaces());

/** Whether this Node knows the zone. The list of places may be newer than its time zone data. */
export const isSupported = memoized((zone: string): boolean => {
  try {
    new Intl.DateTimeFormat('en', { timeZone: zone });
    return true;
  } catch {
    return false;
  }
});
