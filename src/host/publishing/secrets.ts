import { extname } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { lintSource } from '@secretlint/core'
import { secretLintProfiler } from '@secretlint/profiler'
import { rules } from '@secretlint/secretlint-rule-preset-recommend'

// The profiler cannot be switched off, and keeps every mark for the life of the process.
secretLintProfiler.mark = () => {}

/** Small enough not to hold the event loop. The overlap is longer than any private key. */
const WINDOW = 64_000
const OVERLAP = 16_000

/** The rule that is left out honours `secretlint-disable` comments, which the agent could write. */
const config = {
  rules: rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })),
}

/** Each secret in `content`, with the name of the rule that found it. `text` is never to be shown. */
export async function findSecrets(content: string, filePath: string): Promise<{ rule: string; text: string }[]> {
  const found = []
  for (let start = 0; start === 0 || start + OVERLAP < content.length; start += WINDOW - OVERLAP) {
    const part = content.slice(start, start + WINDOW)
    const { messages } = await lintSource({
      source: { content: part, filePath, ext: extname(filePath), contentType: 'text' },
      options: { config, noPhysicFilePath: true },
    })
    for (const { ruleId, range } of messages) {
      // A rule's range need not cover the secret exactly, so the whole lines stand for it.
      const end = part.indexOf('\n', range[1])
      const text = part.slice(part.lastIndexOf('\n', range[0]) + 1, end === -1 ? undefined : end)
      found.push({ rule: ruleId.replace('@secretlint/secretlint-rule-', ''), text })
    }
    await setImmediate()
  }
  return found
}
