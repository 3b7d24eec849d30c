import * as z from 'zod'
import { Diff } from './git.ts'
import { command, type Methods, text } from './shape.ts'

export const FilePart = z.object({
  /** The `range` of a diff. */
  range: text.max(200),
  path: text.max(10_000),
  /** That file's own patch, or its content before or after the change. */
  part: z.enum(['patch', 'before', 'after']),
})
export type FilePart = z.infer<typeof FilePart>

/** In base64. Null for what is over 5 MB, and for a side that is no file. */
export const FileContent = z.object({ data: text.nullable() })
export type FileContent = z.infer<typeof FileContent>

/** Hub to host. */
export const diffCommands = {
  diffFile: command({ takes: FilePart.extend({ taskId: text }), gives: FileContent }),
  /** What has changed from the end of one range to the end of another, in the files that either changes. */
  diffSince: command({ takes: z.object({ taskId: text, range: text, since: text }), gives: Diff }),
}
export type DiffCommands = Methods<typeof diffCommands>
