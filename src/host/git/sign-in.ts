import { type Credential, parseAddress, redact } from './address.ts'
import type { Git } from './git.ts'
import type { Repository } from './repository.ts'

function siteOf(url: string): string {
  const address = parseAddress(url)
  return `${address?.protocol}//${address?.host}`
}

/**
 * Offers a token for addresses within `scope` alone, through the environment, since arguments are public.
 * The person's helpers are switched off there, or git would store the token in them.
 */
function offering(git: Git, scope: string, { username, password }: Credential, suffix = ''): Git {
  const [user, secret] = [`THORP_GIT_USERNAME${suffix}`, `THORP_GIT_PASSWORD${suffix}`]
  const helper = `!f() { printf 'username=%s\\npassword=%s\\n' "$${user}" "$${secret}"; }; f`
  return git.with({
    env: { [user]: username, [secret]: password },
    settings: [`credential.${scope}.helper=`, `credential.${scope}.helper=${helper}`],
  })
}

export const signedIn = (git: Git, url: string, token: Credential): Git => offering(git, siteOf(url), token)

/** A user name this long is a token. A shorter one, with no password, is for the person's helpers to complete. */
const TOKEN_AS_NAME = /^\w{40,}$/

function secretOf(url: string): Credential | undefined {
  const credential = parseAddress(url)?.credential
  if (!credential) return undefined
  if (new URL(url).password) return credential
  return TOKEN_AS_NAME.test(credential.username) ? { ...credential, password: '' } : undefined
}

const bare = (url: string) => (secretOf(url) ? redact(url) : url)

/** `url` is what `insteadOf` makes of the address as it is `written`. */
const rewrite = (url: string, written = bare(url)) => (secretOf(url) ? [`url.${bare(url)}.insteadOf=${written}`] : [])

/**
 * Git passes a remote's address to its helper program as an argument, which other users can see, so the secret is
 * removed first.
 */
export async function withSecretHidden(
  { git, settings }: Repository,
  remote: string,
  url: string,
  pushing: boolean,
): Promise<Git> {
  const written = (name: string) =>
    settings.flatMap(({ key, value }) => (key === `remote.${remote}.${name}` ? value : []))
  // Git tells where pushes go only for a remote that is in its configuration.
  const used =
    pushing && written('url').length > 0
      ? (await git.text(['remote', 'get-url', '--push', '--all', remote])).split('\n')
      : [url]
  // LFS asks the address for fetching even when it pushes.
  const changes = rewrite(url, written('url')[0])
  if (pushing && used.some(secretOf)) {
    const pushUrls = written('pushurl')
    changes.push(...used.flatMap((address, index) => rewrite(address, pushUrls[index])))
    // They come from `url` or `pushInsteadOf`, and naming them overrides both.
    if (pushUrls.length === 0) changes.push(...used.map((address) => `remote.${remote}.pushurl=${bare(address)}`))
  }
  if (changes.length === 0) return git

  const parameters = changes.map((change) => `'${change.replaceAll("'", "'\\''")}'`).join(' ')
  return used.reduce(
    (git, address, index) => {
      const secret = secretOf(address)
      // A whole site, where it can be, so that the secret follows a redirect and serves LFS.
      const shared = used.some((other) => other !== address && siteOf(other) === siteOf(address))
      return secret ? offering(git, shared ? bare(address) : siteOf(address), secret, `_${index}`) : git
    },
    git.with({ env: { GIT_CONFIG_PARAMETERS: parameters } }),
  )
}
