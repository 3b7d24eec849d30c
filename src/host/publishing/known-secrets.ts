import type { Git } from '../git/git.ts'
import type { Secrets } from '../secrets/known.ts'

/**
 * Returns a function that gives the known secrets in a text, each once. A value that the commit `base` has
 * anywhere is on the remote already, as a default in `.env.example` is, and does not count.
 */
export function knownSecretFinder(secrets: Secrets, git: Git, base: string) {
  const published = new Map<string, boolean>()
  return async (content: string): Promise<{ rule: string; text: string }[]> => {
    const found = []
    for (const [text, name] of new Map(secrets.find(content).map(({ name, text }) => [text, name]))) {
      if (!published.has(text)) {
        // Arguments are public, so the value goes through standard input.
        const args = ['grep', '--quiet', '--fixed-strings', '--no-textconv', '-f', '-', base, '--']
        published.set(text, (await git.attempt(args, { input: `${text}\n` })).code === 0)
      }
      if (!published.get(text)) found.push({ rule: name, text })
    }
    return found
  }
}

export type KnownSecretFinder = ReturnType<typeof knownSecretFinder>
