import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { bareHome, makeRepo, scratch, writeFiles } from '../../../test/support/scratch.ts'
import { parseDiff } from './parse-diff.ts'

const line = fc.constantFrom('', 'a', ' b', '-- a/x', '++ b/x', '@@ -1 +1 @@', 'diff --git a/x b/x', '\\ no', '日本')
const lines = fc.array(line, { maxLength: 12 })

test("the rows of git's diff give back both sides of a file, whatever its name and lines look like", () => {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const { env } = bareHome(dir)
  const cwd = `${dir}/repo`
  const git = makeRepo(cwd, env)
  const name = fc.constantFrom('plain.txt', 'with space b/x.txt', 'é "q".txt')
  fc.assert(
    fc.property(name, lines, lines, (path, before, after) => {
      fc.pre(before.join('\n') !== after.join('\n'))
      const save = (content) => writeFiles(cwd, { [path]: content.map((text) => `${text}\n`).join('') })
      save(before)
      git('add', '-A')
      save(after)
      const [file, ...rows] = parseDiff(execFileSync('git', ['diff', '-U99'], { cwd, env, encoding: 'utf8' }))
      const side = (key) => rows.filter((row) => row[key] !== undefined).map((row) => [row[key], row.text])
      expect(file.path).toBe(path)
      expect(file.additions - file.deletions).toBe(after.length - before.length)
      expect(side('before')).toEqual(before.map((text, index) => [index + 1, text]))
      expect(side('after')).toEqual(after.map((text, index) => [index + 1, text]))
    }),
    { seed: 1, numRuns: 60 },
  )
})

test('lines outside any hunk are still shown', () => {
  expect(parseDiff('Binary files differ\n+added\n')).toMatchObject([
    { kind: 'note', text: 'Binary files differ' },
    { kind: 'added', text: 'added' },
  ])
})
