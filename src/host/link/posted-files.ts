import { constants } from 'node:fs'
import { open, realpath, stat } from 'node:fs/promises'
import { basename, relative, resolve } from 'node:path'
import { limits } from '../../protocol/limits.ts'
import type { HubCalls } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { previewText } from '../../system/text.ts'
import { isUnder, realOf } from '../os/paths.ts'
import { temporaryOf } from '../sandbox/folders.ts'
import type { Secrets } from '../secrets/known.ts'

interface Folders {
  worktree: string
  cwd?: string
}

/** An agent can swap a folder for a link at any moment, so it is the opened file that is checked. */
async function readOwn({ worktree, cwd = worktree }: Folders, path: string): Promise<Buffer> {
  const isOwn = (real: string) =>
    [realOf(worktree), temporaryOf(worktree)].some(
      (root) => isUnder(root, real) && !/(^|\/)\.git(\/|$)/i.test(relative(root, real)),
    )
  // Every case gets the same error, so that nobody learns which files exist elsewhere.
  const refusal = new ProblemError('fileNotOwn', { path })
  const real = await realpath(resolve(cwd, path)).catch(() => '')
  if (!real || !isOwn(real)) throw refusal
  const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(() => {
    throw refusal
  })
  try {
    const now = await realpath(process.platform === 'linux' ? `/proc/self/fd/${file.fd}` : real).catch(() => '')
    const [opened, named] = await Promise.all([file.stat(), stat(now).catch(() => undefined)])
    if (now !== real || opened.ino !== named?.ino || !opened.isFile() || opened.nlink !== 1) throw refusal
    if (opened.size > limits.attachmentBytes)
      throw new ProblemError('fileTooLargeToPost', { path, megabytes: limits.attachmentBytes / 1e6 })
    const { buffer, bytesRead } = await file.read(Buffer.alloc(opened.size), 0, opened.size, 0)
    return buffer.subarray(0, bytesRead)
  } finally {
    await file.close()
  }
}

async function refuseSecrets(secrets: Secrets, path: string, bytes: Buffer): Promise<void> {
  const { findSecrets } = await import('../publishing/secrets.ts')
  const text = previewText(bytes).replaceAll('\0', '')
  const rule = secrets.find(text)[0]?.name ?? (await findSecrets(text, path))[0]?.rule
  if (rule) throw new ProblemError('fileHasSecret', { path, rule })
}

/** Uploads the files that a `channel_post` names, and passes the call on with their ids. If one is refused, nothing goes. */
export function postingFiles(hub: HubCalls, secrets: Secrets, foldersOf: (sessionId: string) => Folders): HubCalls {
  async function upload(sessionId: string, key: string, path: string, bytes: Buffer): Promise<string> {
    const file = { sessionId, key, name: secrets.hide(basename(path)), size: bytes.length }
    for (let piece = 0; ; piece++) {
      const end = (piece + 1) * limits.pieceBytes
      const data = bytes.toString('base64', end - limits.pieceBytes, end)
      const id = await hub.writeFile({ ...file, piece, data })
      if (end >= bytes.length) return id
    }
  }

  return {
    ...hub,
    async callTool({ sessionId, call }) {
      if (call.name !== 'channel_post' || !call.input.files?.length) return hub.callTool({ sessionId, call })
      const files: string[] = []
      try {
        const contents = new Map<string, Buffer>()
        for (const path of call.input.files) contents.set(path, await readOwn(foldersOf(sessionId), path))
        for (const [path, bytes] of contents) await refuseSecrets(secrets, path, bytes)
        for (const [path, bytes] of contents)
          files.push(await upload(sessionId, `${call.callId}/${files.length}`, path, bytes))
      } catch (error) {
        if (error instanceof ProblemError) return { isError: true, text: `Not posted. ${error.message}` }
        throw error
      }
      return hub.callTool({ sessionId, call: { ...call, input: { ...call.input, files } } })
    },
  }
}
