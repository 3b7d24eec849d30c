import {
  Files,
  FileWarning,
  GitBranch,
  GitFork,
  GitMerge,
  HardDrive,
  KeyRound,
  UserRound,
  Workflow,
} from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Finding } from '../../protocol/git.ts'
import type { Subject } from '../../protocol/session-events.ts'
import { lazily } from '../ui/boundary.tsx'
import { visible } from '../ui/visible.ts'

const DiffLines = lazily(async () => (await import('../diff/diff-lines.tsx')).DiffLines)

const boxLook = 'rounded-lg border bg-sunken'

/** Never cut short or scrolled: the end of a command matters as much as its start. */
export const Verbatim = ({ text }: { text: string }) => (
  <pre className={`${boxLook} wrap-anywhere whitespace-pre-wrap px-3 py-2 text-sm`}>{visible(text)}</pre>
)

/** `worktree` is where the agent works, and need not be shown. */
export function SubjectView({ subject, worktree }: { subject: Subject; worktree: string | null | undefined }) {
  const { t } = useTranslation()
  const inside = (path: string) =>
    visible(worktree && path.startsWith(`${worktree}/`) ? path.slice(worktree.length + 1) : path)
  if (subject.type === 'tool') return <Verbatim text={subject.input} />
  if (subject.type === 'host') return <Verbatim text={subject.host} />
  if (subject.type === 'command') {
    return (
      <>
        <Verbatim text={subject.command} />
        {subject.cwd && subject.cwd !== worktree && (
          <p className="wrap-anywhere text-faint text-xs">{t('request.in', { path: inside(subject.cwd) })}</p>
        )}
      </>
    )
  }
  return (
    <div className="overflow-hidden rounded-lg border">
      <ul className="wrap-anywhere border-b bg-sunken px-3 py-1.5 font-medium font-mono text-xs last:border-0">
        {subject.paths.map((path) => (
          <li key={path}>{inside(path)}</li>
        ))}
      </ul>
      {subject.diff && (
        <DiffLines
          patch={subject.diff}
          path={subject.paths.length === 1 ? subject.paths[0] : undefined}
          className="max-h-72"
        />
      )}
    </div>
  )
}

const findingIcons = {
  secret: KeyRound,
  'large-file': FileWarning,
  'ci-config': Workflow,
  'local-file': HardDrive,
  conflict: GitMerge,
  'many-files': Files,
  'other-author': UserRound,
  'first-proposal': GitFork,
  'guarded-branch': GitBranch,
}

export function Findings({ findings }: { findings: Finding[] }) {
  const { t } = useTranslation()
  return (
    <ul className={`${boxLook} max-h-72 divide-y overflow-y-auto`}>
      {findings.map(({ kind, path, note }) => {
        const Icon = findingIcons[kind]
        return (
          <li key={`${kind}/${path}/${note}`} className="flex gap-2.5 px-3 py-2">
            <Icon className="mt-0.5 text-wait" />
            <div className="wrap-anywhere min-w-0">
              <code className="text-sm">{visible(path)}</code>
              <p className="text-faint text-xs">{[t(`request.finding.${kind}`), note].filter(Boolean).join(' · ')}</p>
            </div>
          </li>
        )
      })}
    </ul>
  )
}
