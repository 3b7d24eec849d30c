// Finds what in a change could make a check pass without making the work right. It goes by names, so it only warns.
import { posix } from 'node:path'
import type { CheckResult } from '../../protocol/check-shapes.ts'
import { type Git, readable } from '../git/git.ts'

const TEST_FILE = /(^|\/)(tests?|specs?|__tests__)\/|(^|[/._-])(test|spec)s?\.\w+$|(^|\/)test_[^/]+$|[a-z]Tests?\.\w+$/
/** Matches the start of a test that runs, and not a skipped one such as `it.skip(`. */
const TEST_CASE =
  /^\s*((it|test)(\.(each|concurrent))?\s*[('"`]|(async\s+)?def test|func Test|@Test\b|#\[(\w+::)?test\]|\[(Fact|Test)\])/gm
const SKIP = /\b(describe|suite)\.skip\b|\.only\(|mark\.skip|unittest\.skip|\bt\.Skip|#\[ignore|@(Disabled|Ignore)\b/g
const RUNNER_SETTINGS =
  /(^|\/)((vitest|jest|playwright)\.config\.\w+|\.mocharc\.\w+|\.rspec|pytest\.ini|conftest\.py|tox\.ini|phpunit\.xml)$/
const RECIPES = { make: ['Makefile', 'makefile', 'GNUmakefile'], just: ['justfile', 'Justfile'], rake: ['Rakefile'] }
const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun']
/** Each is read twice. */
const MOST_READ = 200
const MOST_NAMED = 20

const wordsOf = (line: string) => line.split(/[\s;&|()<>'"=]+/).filter(Boolean)
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0
const testsIn = (text: string) => count(text, TEST_CASE) - count(text, SKIP)

export function scriptsIn(manifest: string): Record<string, string> {
  try {
    return { ...JSON.parse(manifest).scripts }
  } catch {
    return {}
  }
}

/** The names of the package scripts that a command runs, and the words of all of them. */
function follow(command: string, scripts: Record<string, string>) {
  const [words, names] = [new Set(wordsOf(command)), [] as string[]]
  if (!PACKAGE_MANAGERS.some((name) => words.has(name))) return { words, names }
  // A set's loop also visits what is added on the way.
  for (const word of words) {
    if (!Object.hasOwn(scripts, word)) continue
    for (const name of [`pre${word}`, word, `post${word}`]) {
      names.push(name)
      for (const more of wordsOf(String(scripts[name] ?? ''))) words.add(more)
    }
  }
  return { words, names }
}

export async function findWeakening(
  git: Git,
  { base, commit, subfolder, command }: Record<'base' | 'commit' | 'subfolder' | 'command', string>,
): Promise<Pick<CheckResult, 'fewerTests' | 'altersCheck'>> {
  const read = async (at: string, path: string) =>
    (await git.attempt(['cat-file', 'blob', `${at}:${path}`])).stdout.toString()
  const fields = (await git.fields(['diff-tree', '-r', '-z', '-M', '--name-status', base, commit])).map(readable)
  const files: { status: string; from: string; to: string }[] = []
  while (fields.length > 0) {
    const [status = '', from = ''] = fields.splice(0, 2)
    files.push({ status, from, to: status.startsWith('R') ? (fields.shift() ?? '') : from })
  }

  const fewerTests: string[] = []
  const tests = files.filter(({ status, from }) => status !== 'A' && TEST_FILE.test(from))
  for (const { status, from, to } of tests.slice(0, MOST_READ)) {
    const isGone = status === 'D' || !TEST_FILE.test(to)
    if (isGone || testsIn(await read(commit, to)) < testsIn(await read(base, from))) fewerTests.push(from)
  }

  const manifest = posix.join(subfolder, 'package.json')
  const [before, after] = [scriptsIn(await read(base, manifest)), scriptsIn(await read(commit, manifest))]
  const { words, names } = follow(command, before)
  const recipes = Object.entries(RECIPES).flatMap(([program, paths]) => (words.has(program) ? paths : []))
  const named = new Set([...words, ...recipes].map((word) => posix.join(subfolder, word)))
  if (names.some((name) => before[name] !== after[name])) named.add(manifest)
  const altersCheck = files
    .filter(({ status, from }) => RUNNER_SETTINGS.test(from) || (status !== 'A' && named.has(from)))
    .map(({ from }) => from)
  return { fewerTests: fewerTests.slice(0, MOST_NAMED), altersCheck: altersCheck.slice(0, MOST_NAMED) }
}
