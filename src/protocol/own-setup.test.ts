import { expect, test } from 'vitest'
import { invocationIn } from './own-setup.ts'

test.each([
  ['@claude /deploy to staging', 'claude', { name: 'deploy', args: 'to staging' }],
  ['/kit:tidy @claude', 'claude', { name: 'kit:tidy', args: '@claude' }],
  ['\r\n＠claude　@codex: ＄deploy\r\nnow\r\n', 'codex', { name: 'deploy', args: 'now' }],
  ['@claude $deploy', 'claude', undefined],
  ['@claude /usr/bin is gone', 'claude', undefined],
  ['@claude please /deploy', 'claude', undefined],
  ['> /deploy\n\n@claude', 'claude', undefined],
  ['@helper /deploy', 'acp', undefined],
])('%j for %s', (text, provider, invocation) => expect(invocationIn(text, provider)).toEqual(invocation))
