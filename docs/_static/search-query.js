// Prepare a query as Koreans type it, for the index that korean_search.py writes.

const PARTICLE = new RegExp(
  "^([가-힣]{2,}?)(?:에서는|으로는|입니다|합니다|이라는|에서|으로|에는|부터|까지|보다|처럼|" +
    "이란|라는|하는|하기|[은는이가을를의에와과로도만란])$",
);
const LONE_PARTICLE = /^(?:에서|으로|이란|[은는이가을를의에와과로도만란])$/;

/**
 * Rewrite any spelling of a glossary term, spaced or not, as the site spells it.
 * @param {string} query
 */
function useSiteTerms(query) {
  const spellings = Object.keys(SEARCH_SETTINGS.synonyms).sort((a, b) => b.length - a.length);
  const patterns = spellings.map((term) => `(${[...term.replaceAll(" ", "")].join("\\s*")})`);
  return query.replace(new RegExp(patterns.join("|"), "g"), (_match, ...groups) => {
    return SEARCH_SETTINGS.synonyms[spellings[groups.findIndex(Boolean)]];
  });
}

/**
 * Sphinx's search calls this, if it exists, to split a query into words.
 * @param {string} query
 */
globalThis.splitQuery = (query) => {
  const plain = useSiteTerms(query.normalize("NFC"))
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  const words = plain.match(/[가-힣]+|(?:(?![가-힣])[\p{L}\p{N}_])+/gu) ?? [];
  const terms = new Set(Object.values(SEARCH_SETTINGS.synonyms).flatMap((t) => t.split(" ")));
  return words
    .filter((word, index) => index === 0 || !LONE_PARTICLE.test(word))
    .map((word) => (terms.has(word) ? word : word.replace(PARTICLE, "$1")));
};

Documentation.ngettext = (_one, _many, count) => SEARCH_SETTINGS.status[Number(count !== 1)];

// Excerpts are fetched, and a page opened from disk may fetch nothing.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
