import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { checkLocales } from '../../../scripts/check-locales.js'
import { scratch } from '../../../test/support/scratch.ts'
import { problemTexts } from '../../protocol/problem.ts'
import * as fr from './fr/index.ts'
import { createI18n } from './i18n.ts'
import * as ja from './ja/index.ts'
import { localeFor } from './language.ts'

function speak(locale) {
  const i18n = createI18n()
  for (const { install } of locale === 'ja' ? [fr, ja] : [ja, fr]) install(i18n)
  return i18n.getFixedT(locale)
}

const leaves = (texts) => Object.values(texts).flatMap((text) => (typeof text === 'string' ? text : leaves(text)))

test.each([
  [null, ['de-DE', 'fr-CA', 'en-US'], 'fr-CA'],
  [null, ['en-GB', 'ja'], 'en-GB'],
  [null, ['de'], 'en'],
  [null, [], 'en'],
  ['browser', ['ja', 'en-US'], 'ja'],
  ['fr', ['en-US'], 'fr'],
  ['en', ['ja-JP', 'en-AU'], 'en-AU'],
  ['constructor', ['ja-JP'], 'ja-JP'],
])('the choice %s in a browser with %j gives %s', (chosen, preferred, locale) => {
  expect(localeFor(chosen, preferred)).toBe(locale)
})

test('every count has a plural form, with the number written by locale', () => {
  const replies = (locale) => [0, 1, 2, 1e6].map((count) => speak(locale)('thread.replies', { count }))
  expect(replies('fr-FR')).toEqual(['0 réponse', '1 réponse', '2 réponses', '1\u202f000\u202f000 réponses'])
  expect(replies('ja')).toEqual(['0 件の返信', '1 件の返信', '2 件の返信', '1,000,000 件の返信'])
})

test.each([
  ['fr', 'pullRequestEnded', { number: 1234, state: 'merged' }, '#1234 est déjà fusionnée.'],
  ['ja', 'pullRequestEnded', { number: 1234, state: 'closed' }, '#1234 はすでにクローズされています。'],
  ['fr', 'cliCrashed', { name: 'Codex', status: 'exit code 3' }, '(code de sortie 3)'],
  ['ja', 'cliCrashed', { name: 'Codex', status: 'SIGKILL' }, '（SIGKILL）'],
  ['fr', 'tooLarge', { limit: '25 MB' }, '25\u00a0Mo'],
  ['fr', 'budgetReached', { budget: 2.5 }, '2,50'],
  ['ja', 'checkAgents', { channel: 'general', handles: '@a, @b' }, '@a、@b'],
  [
    'fr',
    'usageLimitUntil',
    { name: 'Codex', resetsAt: '2030-01-31 17:05 (Asia/Tokyo)' },
    /31 janv\. 2030.+17:05 \(Asia/,
  ],
])('in %s, %s words its values %j', (locale, code, replace, text) => {
  expect(speak(locale)(code, { ns: 'problems', replace })).toMatch(text)
})

test('commands and settings are left as they are typed', () => {
  const typed = /(?<=")(?:thorp|git|gh)\b[^"]*|\b[A-Z]+_[A-Z_]+\b/g
  for (const { texts } of [fr, ja])
    for (const [code, text] of Object.entries(texts.problems))
      for (const command of problemTexts[code].match(typed) ?? []) expect(text).toContain(command)
})

test('French has its own quotes, and no line can break before its punctuation', () => {
  const wrong = /['"“”]|[^\u00a0\u202f][;?!»]|[^\u00a0]:(\s|$)|«[^\u00a0]/
  expect(leaves(fr.texts).filter((text) => wrong.test(text.replace(/{{.*?}}/g, 'x')))).toEqual([])
})

test('the build fails for a missing key, an extra key or another placeholder, and names each', async () => {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  for (const path of ['tsconfig.base.json', 'src/protocol', 'src/web/tsconfig.json', 'src/web/locales'])
    cpSync(path, join(dir, path), { recursive: true })
  symlinkSync(resolve('node_modules'), join(dir, 'node_modules'))
  const root = join(dir, 'src/web')
  writeFileSync(join(root, 'index.html'), '')
  const run = () => build({ root, configFile: false, logLevel: 'silent', plugins: [checkLocales()] })
  await run()

  function edit(file, from, to) {
    const path = join(root, 'locales', file)
    writeFileSync(path, readFileSync(path, 'utf8').replace(from, to))
  }
  edit('ja/chat.ts', 'copyCode:', 'copyKode:')
  edit('ja/sessions.ts', 'ended_other:', "ended_one: '終了', ended_other:")
  edit('fr/chat.ts', /replies_one:.*/, '')
  edit('fr/problems/git.ts', '{{other}}', '{{autre}}')
  const { message } = await run().catch((error) => error)
  expect([...new Set(message.match(/(missing|extra): [^"]+/g))].sort()).toEqual([
    'extra: app.copyKode',
    'extra: app.desk.ended_one',
    'extra: problems.workSplit {{autre}}',
    'missing: app.copyCode',
    'missing: app.thread.replies_one',
    'missing: app.thread.replies_one {{count}}',
    'missing: problems.workSplit {{other}}',
  ])
})
