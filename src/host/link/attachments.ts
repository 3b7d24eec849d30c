import { mkdtemp, writeFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import type { HubCalls } from '../../protocol/link.ts'
import type { Attachment } from '../../protocol/model.ts'
import { cut } from '../../protocol/text.ts'

/** Keeps a name within the 255 bytes of a file system, in any script. */
const NAME_CHARACTERS = 50

/** Its number keeps it apart from the others, and from any name that git or a CLI gives a meaning. */
function fileName(name: string, index: number): string {
  const plain = name.replace(/[^\p{L}\p{N}._-]/gu, '_')
  const extension = cut(extname(plain), 10).kept
  return `${index + 1}-${cut(plain.slice(0, plain.length - extname(plain).length), NAME_CHARACTERS).kept}${extension}`
}

/**
 * Puts a mention's attachments where its agent can read them at any permission level: in the worktree,
 * in a new folder that ignores itself, so that they are never committed. Gives their paths.
 */
export async function fetchAttachments(hub: HubCalls, runId: string, attachments: Attachment[], cwd: string) {
  if (attachments.length === 0) return []
  const folder = await mkdtemp(join(cwd, '.thorp-attachments-'))
  await writeFile(join(folder, '.gitignore'), '*\n')

  async function* bytesOf(fileId: string) {
    for (let piece = 0; ; piece++) {
      const encoded = await hub.readFile({ runId, fileId, piece })
      if (encoded === null) return
      yield Buffer.from(encoded, 'base64')
    }
  }

  return Promise.all(
    attachments.map(async ({ id, name }, index) => {
      const path = join(folder, fileName(name, index))
      await writeFile(path, bytesOf(id))
      return path
    }),
  )
}
