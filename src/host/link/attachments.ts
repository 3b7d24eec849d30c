import { constants, mkdirSync, readdirSync, realpathSync, rmdirSync, unlinkSync, writeFileSync } from 'node:fs'
import { open, writeFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import type { Workspace } from '../../protocol/git.ts'
import type { HubCalls } from '../../protocol/link.ts'
import type { Attachment } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { cut } from '../../protocol/text.ts'
import { entryAt, isUnder, realOf } from '../os/paths.ts'

const FOLDER = '.thorp-attachments-task'
/** Keeps a name within the 255 bytes of a file system, in any script. */
const NAME_CHARACTERS = 50

const plainOf = (text: string) => text.replace(/[^\p{L}\p{N}._-]/gu, '_')

/** The end of the file's id makes the name unique, and keeps it from being one that git or a CLI treats specially. */
function fileName({ id, name }: Attachment): string {
  const plain = plainOf(name)
  const stem = cut(plain.slice(0, plain.length - extname(plain).length), NAME_CHARACTERS).kept
  return `${plainOf(id).slice(-8)}-${stem}${cut(extname(plain), 10).kept}`
}

/**
 * A running agent can swap a folder for a link at any moment. On Linux `job` gets a path that stays with the folder
 * that was opened, which is checked to lie in the worktree.
 */
async function inOpened<Result>(worktree: string, folder: string, job: (path: string) => Promise<Result>) {
  const opened = await open(folder, constants.O_RDONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW)
  try {
    const path = process.platform === 'linux' ? `/proc/self/fd/${opened.fd}` : folder
    if (!isUnder(realOf(worktree), realpathSync(path))) throw new ProblemError('sessionFolderMissing', { folder })
    return await job(path)
  } finally {
    await opened.close()
  }
}

/** Leaves only the files that have these sizes. It enters no folder, as that could have become a link. */
function keepOnly(folder: string, sizes: Map<string, number>): void {
  for (const name of readdirSync(folder)) {
    const entry = entryAt(join(folder, name))
    if (entry && !entry.isDirectory() && !(entry.isFile() && entry.size === sizes.get(name)))
      unlinkSync(join(folder, name))
  }
}

/**
 * Puts a task's attachments where its agent can read them at any permission level: in the worktree, in a folder that
 * ignores itself, so that they are never committed. Each keeps its path from run to run, and one that is no longer
 * listed goes. An agent can put a link in any of these places, so none is followed. Gives their paths.
 */
export async function fetchAttachments(
  hub: HubCalls,
  runId: string,
  attachments: Attachment[],
  { worktree, cwd }: Pick<Workspace, 'worktree' | 'cwd'>,
): Promise<string[]> {
  if (attachments.length === 0 && !entryAt(join(cwd, FOLDER))) return []

  async function* bytesOf(fileId: string) {
    for (let piece = 0; ; piece++) {
      const encoded = await hub.readFile({ runId, fileId, piece })
      if (encoded === null) return
      yield Buffer.from(encoded, 'base64')
    }
  }

  async function fetchTo(path: string, { id }: Attachment): Promise<void> {
    if (entryAt(path)) return
    await writeFile(path, bytesOf(id), { flag: 'wx' }).catch((error: unknown) => {
      if (entryAt(path)) unlinkSync(path)
      // Its message may have been deleted meanwhile.
      if (!(error instanceof ProblemError && error.problem.code === 'noSuchFile')) throw error
    })
  }

  await inOpened(worktree, cwd, async (parent) => {
    const folder = join(parent, FOLDER)
    if (entryAt(folder)?.isDirectory() === false) unlinkSync(folder)
    mkdirSync(folder, { recursive: true })
    const isEmpty = await inOpened(worktree, folder, async (held) => {
      keepOnly(held, new Map(attachments.map((attachment) => [fileName(attachment), attachment.size])))
      if (attachments.length === 0 && readdirSync(held).length === 0) return true
      writeFileSync(join(held, '.gitignore'), '*\n', { flag: 'wx' })
      // The path leads to this folder only while it is open, so none may still be under way after that.
      const fetched = await Promise.allSettled(attachments.map((one) => fetchTo(join(held, fileName(one)), one)))
      for (const one of fetched) if (one.status === 'rejected') throw one.reason
    })
    if (isEmpty) rmdirSync(folder)
  })
  return attachments.map((attachment) => join(cwd, FOLDER, fileName(attachment)))
}
