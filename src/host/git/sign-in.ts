import { type Credential, parseAddress, redact } from './address.ts'
import type { Git } from './git.ts'
import { type Repository, settingOf } from './repository.ts'

/**
 * Offers a token to the remote's host alone, through the environment, since arguments are public.
 * The person's helpers are switched off, or git would store the token in them.
 */
export function signedIn(git: Git, url: string, { username, password }: Credential): Git {
  const address = parseAddress(url)
  const helper = `!f() { printf 'username=%s\\npassword=%s\\n' "$THORP_GIT_USERNAME" "$THORP_GIT_PASSWORD"; }; f`
  return git.with({
    env: { THORP_GIT_USERNAME: username, THORP_GIT_PASSWORD: password },
    settings: ['credential.helper=', `credential.${address?.protocol}//${address?.host}.helper=${helper}`],
  })
}

/** A user name this long is a token. A shorter one, with no password, is for the person's helpers to complete. */
const TOKEN_AS_NAME = /^\w{40,}$/

/** Git gives a remote's address to a program of its own as an argument, so a secret is first taken out of it. */
export async function withSecretHidden(
  { git, settings }: Repository,
  remote: string,
  url: string,
  pushing: boolean,
): Promise<Git> {
  const [pushUrl, another] = settings.filter(({ key }) => pushing && key === `remote.${remote}.pushurl`)
  if (!pushUrl) return hiding(git, settingOf(settings, `remote.${remote}.url`), url)
  // With a second address, which may need the person's helpers, git is left to itself.
  return another ? git : hiding(git, pushUrl.value, await git.text(['remote', 'get-url', '--push', remote]))
}

/** `url` is what `insteadOf` makes of the address as it is `written`. */
function hiding(git: Git, written: string | undefined, url: string): Git {
  const credential = parseAddress(url)?.credential
  if (!credential || !written) return git
  const hasPassword = new URL(url).password !== ''
  if (!hasPassword && !TOKEN_AS_NAME.test(credential.username)) return git
  const rewrite = `url.${redact(url)}.insteadOf=${written}`
  const bare = git.with({ env: { GIT_CONFIG_PARAMETERS: `'${rewrite.replaceAll("'", "'\\''")}'` } })
  return signedIn(bare, url, hasPassword ? credential : { ...credential, password: '' })
}
