import { GitBranch, HardDrive, RefreshCw } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { bytesOf, type Storage, type StoredWorktree } from '../../../protocol/storage.ts'
import { Figure, ListCard } from '../../layout/figures.tsx'
import { Column, Page, TitledHeader } from '../../layout/page.tsx'
import { useWorkspace } from '../../state/context.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { Empty, Loading } from '../../ui/empty.tsx'
import { useFormat } from '../../ui/format.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'
import { useConfirm } from '../../ui/use-confirm.tsx'
import { Place, WorktreeRow } from './worktree-row.tsx'

function Worktrees({ worktrees, ...heading }: { worktrees: StoredWorktree[]; title: string; text?: string }) {
  return (
    worktrees.length > 0 && (
      <ListCard {...heading}>
        {worktrees.map((worktree) => (
          <WorktreeRow key={`${worktree.hostId} ${worktree.path}`} worktree={worktree} />
        ))}
      </ListCard>
    )
  )
}

function Branches({ branches }: Pick<Storage, 'branches'>) {
  const { t } = useTranslation()
  return (
    branches.length > 0 && (
      <ListCard title={t('storage.branches')} text={t('storage.branchesText')}>
        {branches.map(({ hostId, repo, branch, commits }) => (
          <li key={`${hostId} ${repo} ${branch}`} className="flex gap-3 px-4 py-3 text-sm">
            <GitBranch className="mt-0.5 text-faint" />
            <div className="min-w-0 flex-1 space-y-1">
              <h3 className="wrap-anywhere font-medium">{branch}</h3>
              <Place hostId={hostId} path={repo} />
            </div>
            <span className="shrink-0 text-soft tabular-nums">{t('storage.commits', { count: commits })}</span>
          </li>
        ))}
      </ListCard>
    )
  )
}

export function StoragePage() {
  const { t } = useTranslation()
  const format = useFormat()
  const confirm = useConfirm()
  const { api } = useWorkspace()
  const [looks, setLooks] = useState(0)
  const [removed, setRemoved] = useState<StoredWorktree[]>()
  const { value, problem, behind } = useFollowing(() => api.storage.list(), [], looks)
  const { worktrees = [], branches = [] } = value ?? {}
  const idle = worktrees.filter(({ kept }) => !kept)
  const amountOf = (some: StoredWorktree[]) => ({ count: some.length, size: format.bytes(bytesOf(some)) })
  const lookAgain = () => setLooks((count) => count + 1)
  const clean = () =>
    confirm({
      title: t('storage.confirm', amountOf(idle)),
      text: t('storage.confirmText'),
      submit: t('storage.remove'),
      async act() {
        setRemoved((await api.storage.clean({ paths: idle.map(({ path }) => path) })).removed)
        lookAgain()
      },
    })
  return (
    <Page>
      <TitledHeader title={t('storage.title')} icon={HardDrive}>
        <IconButton label={t('storage.refresh')} icon={RefreshCw} busy={behind} onClick={lookAgain} />
      </TitledHeader>
      {!problem && !value ? (
        <Loading />
      ) : !problem && !removed && worktrees.length + branches.length === 0 ? (
        <Empty title={t('storage.emptyTitle')} text={t('storage.emptyText')} />
      ) : (
        <Column wide>
          {problem && <ProblemNote problem={problem} />}
          {value && (
            <div className="rounded-xl border bg-raised p-4 shadow-card md:p-5">
              <div className="flex flex-wrap items-center justify-between gap-4">
                <dl className="flex flex-wrap gap-x-8 gap-y-3 md:gap-x-10">
                  <Figure label={t('storage.worktrees')}>{format.number(worktrees.length)}</Figure>
                  <Figure label={t('storage.used')}>{format.bytes(bytesOf(worktrees))}</Figure>
                  <Figure label={t('storage.freeable')}>{format.bytes(bytesOf(idle))}</Figure>
                </dl>
                <Button variant="primary" disabled={idle.length === 0} onClick={clean}>
                  {t('storage.clean')}
                </Button>
              </div>
              <p role="status" className="mt-3 text-accent text-sm empty:hidden">
                {removed && t('storage.removed', amountOf(removed))}
              </p>
            </div>
          )}
          <Worktrees title={t('storage.idle')} text={t('storage.idleText')} worktrees={idle} />
          <Worktrees title={t('storage.kept')} worktrees={worktrees.filter(({ kept }) => kept)} />
          <Branches branches={branches} />
        </Column>
      )}
    </Page>
  )
}
