import { mkdirSync, readdirSync, rmSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import type { HubCalls } from '../../protocol/link.ts'
import type { Attachment } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { cut } from '../../protocol/text.ts'
import { entryAt } from '../os/paths.ts'
import { writeFilesIn } from '../sandbox/folders.ts'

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
 * Puts a task's attachments where its agent can read them at any permission level: in the worktree, in a folder that
 * ignores itself, so that they are never committed. Each keeps its path from run to run, and one that is no longer
 * listed goes. An agent can put a link in any of these places, so none is followed. Gives their paths.
 */
export async function fetchAttachments(hub: HubCalls, runId: string, attachments: Attachment[], cwd: string) {
  const folder = join(cwd, FOLDER)
  if (attachments.length === 0 || !entryAt(folder)?.isDirectory()) rmSync(folder, { recursive: true, force: true })
  if (attachments.length === 0) return []
  mkdirSync(folder, { recursive: true })
  const sizes = new Map(attachments.map((attachment) => [fileName(attachment), attachment.size]))
  for (const name of readdirSync(folder)) {
    const entry = entryAt(join(folder, name))
    const isWhole = entry?.isFile() && entry.size === sizes.get(name)
    if (!isWhole && name !== '.gitignore') rmSync(join(folder, name), { recursive: true, force: true })
  }
  writeFilesIn(folder, { '.gitignore': '*\n' })

  async function* bytesOf(fileId: string) {
    for (let piece = 0; ; piece++) {
      const encoded = await hub.readFile({ runId, fileId, piece })
      if (encoded === null) return
      yield Buffer.from(encoded, 'base64')
    }
  }

  return Promise.all(
    attachments.map(async (attachment) => {
      const path = join(folder, fileName(attachment))
      if (entryAt(path)) return path
      await writeFile(path, bytesOf(attachment.id), { flag: 'wx' }).catch((error: unknown) => {
        rmSync(path, { force: true })
        // Its message may have been deleted meanwhile.
        if (!(error instanceof ProblemError && error.problem.code === 'noSuchFile')) throw error
      })
      return path
    }),
  )
}
