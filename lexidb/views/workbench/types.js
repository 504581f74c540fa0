// @ts-check
// What the server sends. The Python classes of the same names say what each field means.

/**
 * @typedef {Record<string, string | undefined>} Place What an address holds after its view.
 * @typedef {Record<string, string | number | boolean | null | undefined>} Query
 * @typedef {number | [number, number]} Picked A word's ID, perhaps with one of its morphemes.
 *
 * @typedef {{name: string, words: number, to_review: number}} MeaningProgress
 * @typedef {{id: number, status: string, revision: number, started_at: string, scorer: string,
 *   threshold: number, languages: number, keeps_judgements: boolean, has_sets: boolean}} ListedRun
 * @typedef {{dataset: string, dataset_id: number, revision: number, languages: string[],
 *   meanings: MeaningProgress[], runs: ListedRun[]}} Overview
 *
 * @typedef {{word_id: number, morpheme: number, language: string, meaning: string, form: string,
 *   segments: string, cells: string[], state: "own" | "proposed" | "unplaced", doubtful: boolean,
 *   loan: boolean | null, note: string, other_sets: string[], confidence: number | null,
 *   loan_evidence: string | null, suggested_with: number | null,
 *   suggested_apart: boolean}} ReviewedWord
 * @typedef {{label: string, is_stored: boolean, words: ReviewedWord[], aside: number[],
 *   is_aligned_by_user: boolean, links: string[]}} ReviewedSet
 * @typedef {{meaning: string, revision: number, run: number | null, sets: ReviewedSet[],
 *   sounds: [string, string, string][], has_morpheme_rows: boolean,
 *   of_etyma: boolean}} ReviewedMeaning
 *
 * @typedef {[string, string[]][]} Reflexes Sounds or words, each with its languages.
 * @typedef {{number: number, sites: number, ancestor: string, proto: string, named: boolean,
 *   context: string | null, reflexes: Reflexes, meanings: string[]}} ReviewedPattern
 * @typedef {{label: string, meaning: string, word_id: number, ancestor: string,
 *   is_accepted: boolean, forms: [string, number][], reflexes: Reflexes}} ReviewedForm
 * @typedef {{languages: string[], change: string, weight: number, origins: number,
 *   words: string}} Innovation
 * @typedef {{depth: number, language: string | null, innovations: Innovation[]}} Branch
 * @typedef {{text: string, run: number | null, found: string, languages: string[]}} StoredLaws
 * @typedef {{language: string, meaning: string, ancestor: string, derived: string,
 *   attested: string, before: string}} DerivedWord
 * @typedef {{count: number, words: DerivedWord[]}} SomeWords
 * @typedef {{line: number, law: string, examples: number, exceptions: number,
 *   first_examples: string, first_exceptions: string}} TriedLaw
 * @typedef {{mistakes: {line: number, text: string}[], remarks: string[], language: string,
 *   laws: TriedLaw[], following: number, mended: SomeWords, broken: SomeWords,
 *   changed: SomeWords, wrong: SomeWords}} Trial
 *
 * @typedef {{change: string, what: string, field: string, before: string, after: string}} Difference
 * @typedef {{count: number, changes: Difference[]}} Changes
 * @typedef {Changes & {revision: number, message: string, remarks: string[],
 *   meanings: string[]}} Revised
 * @typedef {{number: number, author: string, created_at: string, message: string,
 *   undoes: number | null}} ListedRevision
 *
 * @typedef {{number: number, dataset: string, status: string, stage: string, done: number,
 *   total: number | null, run: number | null, error: string}} RunState
 * @typedef {{message: string, kind?: string, newest?: number | null,
 *   options?: Record<string, unknown>[]}} Explained An error, with the options that it offers.
 *
 * @typedef {{sheet: string, rows: string, header: number, sets?: boolean,
 *   columns: Record<string, string>}} SheetLayout
 * @typedef {{layout: SheetLayout, is_read: boolean, keys: string[], roles: string[],
 *   rows: [number, string[]][], more_rows: number}} SheetPreview
 * @typedef {{line: number | null, cell: string, language: string, meaning: string, form: string,
 *   segments: string, sets: string}} PreviewWord
 * @typedef {{zero: string, labels: string, missing: string[], words: string[]}} CellConventions
 * @typedef {{name: string, error: Explained | null, sheets: SheetPreview[], words: PreviewWord[],
 *   counts: Record<string, number>, notation: string | null, assumptions: string[],
 *   notes: [number | null, string][], findings: string[][],
 *   inventories: [string, number, string[]][], marks: Record<string, Record<string, string>>,
 *   graphemes: string[][], cells: CellConventions | null,
 *   choices: Record<"marks" | "roles", Record<string, string[]>>}} Preview
 * @typedef {{tables?: SheetLayout[], reading?: number, encoding?: string, language?: string,
 *   notation?: string, marks?: string[], profile?: string[][],
 *   cells?: CellConventions}} ReadingChoices
 */

/**
 * The class and colour of each sound that has been shown.
 * @type {Map<string, {name: string, colour: string}>}
 */
const soundClasses = new Map();
