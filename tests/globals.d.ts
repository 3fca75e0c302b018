// Names that Sphinx and the extensions in docs/_ext define in a page.

declare const PLAYGROUND: Settings;
declare const SEARCH_SETTINGS: { synonyms: Record<string, string>; status: string[] };
declare const DOCUMENTATION_OPTIONS: { SHOW_SEARCH_SUMMARY: boolean };
declare const Documentation: { ngettext(one: string, many: string, count: number): string };
declare var splitQuery: (query: string) => string[];
