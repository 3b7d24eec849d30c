import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { Summary } from '../../hub/backup/format.ts'
import type { Progress } from '../../hub/backup/source.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Cli } from '../cli.ts'
import { printError } from '../output.ts'

const PROGRESS_MS = 2000

const sourceOf = ({ home }: Cli) => ({ file: home.database, url: process.env.THORP_DATABASE_URL?.trim() || undefined })

/** Short work prints nothing. */
function progress(verb: string): Progress {
  let shownAt = performance.now()
  return (step, done, total) => {
    if (performance.now() - shownAt < PROGRESS_MS) return
    shownAt = performance.now()
    printError(`${step === 'rows' ? verb : 'Indexing for search'}: ${Math.floor((100 * done) / total)}%`)
  }
}

const contentOf = ({ rows }: Summary) =>
  `Channels: ${rows.channels}, messages: ${rows.messages}, runs: ${rows.runs}, attachments: ${rows.files}.`

export function addBackupCommands(program: Command, cli: Cli): void {
  program
    .command('export')
    .description('write the whole workspace to a file; this also works while Thorp runs')
    .argument('<file>')
    .option('--force', 'replace the file if it exists')
    .action(async (file: string, { force }: { force?: boolean }) => {
      const path = resolve(file)
      if (!force && existsSync(path)) throw new ProblemError('exportExists', { path })
      const { exportWorkspace } = await import('../../hub/backup/export.ts')
      const options = { version: THORP_VERSION, onProgress: progress('Exporting') }
      const summary = await exportWorkspace(sourceOf(cli), path, options)
      cli.print(summary, () => `Exported ${summary.place} to ${path}\n${contentOf(summary)}`)
    })

  program
    .command('import')
    .description('restore a workspace from an export; it must be empty or damaged; Thorp must be stopped')
    .argument('<file>')
    .action(async (file: string) => {
      const [{ importWorkspace }, { lock }] = await Promise.all([
        import('../../hub/backup/import.ts'),
        import('../lock.ts'),
      ])
      const unlock = lock(cli.home)
      const options = {
        onProgress: progress('Importing'),
        onSetAside: (path: string) => printError(`The damaged database is kept as ${path}`),
      }
      const summary = await importWorkspace(sourceOf(cli), resolve(file), options).finally(unlock)
      cli.print(summary, () => `Imported ${summary.path} into ${summary.place}\n${contentOf(summary)}`)
    })
}
