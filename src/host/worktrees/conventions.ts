import type { Conventions } from '../../protocol/git.ts'
import { cut, oneLine } from '../../protocol/text.ts'
import type { Git } from '../git/git.ts'

const SUBJECTS = 10
const SUBJECT_CHARACTERS = 120
const TEMPLATE_CHARACTERS = 8000

/** Where each forge looks for the template that a new pull request starts from. A forge's own folder comes first. */
const TEMPLATES = [
  /^\.gitlab\/merge_request_templates\/default\.md$/i,
  ...['.forgejo/', '.gitea/', '.github/', '', 'docs/'].map(
    (folder) => new RegExp(`^${folder.replace('.', '\\.')}pull_request_template(\\.md|\\.txt)?$`, 'i'),
  ),
]
const FOLDERS = ['.gitlab/merge_request_templates/', '.forgejo/', '.gitea/', '.github/', '.', 'docs/']

async function templateAt(git: Git, commit: string): Promise<string | null> {
  const listing = await git.fields(['ls-tree', '-z', '--full-tree', commit, '--', ...FOLDERS])
  const files = listing.flatMap((entry) => {
    const [, blob, path] = /^100\d+ blob (\w+)\t(.+)$/.exec(entry) ?? []
    return blob && path ? { blob, path } : []
  })
  const [found] = TEMPLATES.flatMap((pattern) => files.filter(({ path }) => pattern.test(path)))
  if (!found) return null
  const { stdout } = await git.attempt(['cat-file', 'blob', found.blob], { maxBytes: TEMPLATE_CHARACTERS * 4 })
  return cut(stdout.toString().replaceAll('\r\n', '\n').trim(), TEMPLATE_CHARACTERS).kept || null
}

async function subjectsAt(git: Git, commit: string): Promise<string[]> {
  const lines = await git.text(['rev-list', `--max-count=${SUBJECTS}`, '--no-merges', '--format=>%s', commit, '--'])
  return Array.from(lines.matchAll(/^>(.+)$/gm), ([, subject = '']) => oneLine(subject, SUBJECT_CHARACTERS))
}

/** How the base's `commit` shows that changes are described in this repository. */
export async function conventionsAt(git: Git, commit: string): Promise<Conventions> {
  const [template, subjects] = await Promise.all([templateAt(git, commit), subjectsAt(git, commit)])
  return { template, subjects }
}
