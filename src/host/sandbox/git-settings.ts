import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { probe } from '../environment/probe.ts'
import type { Variables } from '../environment/variables.ts'

/** What shapes a commit. The rest of a person's settings can hold credentials, or need keys that the sandbox hides. */
const KEPT =
  /^((user|author|committer)\.(name|email)|core\.(autocrlf|eol|safecrlf)|(filter|merge|pull|rebase|init)\..*)$/

/**
 * While a command runs, Claude Code's sandbox creates placeholders, which git cannot add, at those of these names that
 * do not exist.
 */
const PLACEHOLDERS = [
  ...['.bash_profile', '.bashrc', '.claude', '.gitconfig', '.gitmodules', '.idea', '.mcp.json', '.profile'],
  ...['.ripgreprc', '.vscode', '.zprofile', '.zshrc'],
]

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`

function entry([key, value]: readonly [string, string]): string {
  const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/.exec(key) ?? []
  return `[${section}${subsection ? ` ${quoted(subsection)}` : ''}]\n\t${name} = ${quoted(value)}\n`
}

/** The person's own git settings, as they hold in the checkout `root`, for a sandbox with this `folder` of its own. */
export async function gitSetup(env: Variables, home: string, root: string, folder: string) {
  const { stdout } = await probe('git', ['-C', root, 'config', '--global', '--includes', '--list', '-z'], env)
  const all = stdout.split('\0').map((line) => {
    const [key = '', ...value] = line.split('\n')
    return [key, value.length > 0 ? value.join('\n') : 'true'] as const
  })
  const ownFile = (key: string, name: string) => {
    const path = all.findLast(([other]) => other === key)?.[1].replace(/^~(?=\/)/, home)
    return readFile(path ?? join(env.XDG_CONFIG_HOME || join(home, '.config'), 'git', name), 'utf8').catch(() => '')
  }
  const forced = {
    'core.excludesFile': join(folder, 'settings/gitignore'),
    'core.attributesFile': join(folder, 'settings/gitattributes'),
    'commit.gpgSign': 'false',
    'tag.gpgSign': 'false',
  }
  return {
    files: {
      'settings/gitconfig': all
        .filter(([key]) => KEPT.test(key))
        .map(entry)
        .join(''),
      'settings/gitignore': [await ownFile('core.excludesfile', 'ignore'), ...PLACEHOLDERS, ''].join('\n'),
      'settings/gitattributes': await ownFile('core.attributesfile', 'attributes'),
    },
    env: {
      GIT_CONFIG_GLOBAL: join(folder, 'settings/gitconfig'),
      // These outrank the repository's own settings, as `git -c` does.
      GIT_CONFIG_PARAMETERS: Object.entries(forced)
        .map(([key, value]) => `'${key}=${value.replaceAll("'", "'\\''")}'`)
        .join(' '),
    },
  }
}
