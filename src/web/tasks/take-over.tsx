import { Bot, ChevronDown, Code, Hand, SquareChevronRight, SquareTerminal, Undo2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Tool } from '../../protocol/takeover.ts'
import type { Task } from '../../protocol/task.ts'
import { sessionPath, taskPath } from '../addresses.ts'
import { useBuddy, useLive, useOtherName, useRights, useWorkspace } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { Button, IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useAction } from '../ui/hooks.ts'
import { Menu } from '../ui/menu.tsx'
import { useOverlay } from '../ui/overlay.tsx'
import { Spinner } from '../ui/status.tsx'
import { useProblemToast } from '../ui/toast.tsx'

const EditorSheet = lazily(async () => (await import('./editor-sheet.tsx')).EditorSheet)

const icons = { terminal: Bot, shell: SquareChevronRight, editor: Code }

/** Takes a task over, and shows what the person has chosen to work with. */
function useTakeOver(id: string) {
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const show = useOverlay()
  return useAction(async (tool: Tool) => {
    const { task, folder, session } = await api.tasks.take({ id, with: tool })
    if (session) navigate(sessionPath(session.id, 'terminal'), { state: 'started' })
    else show((close) => <EditorSheet folder={folder} hostId={task.driver?.hostId} onClose={close} />)
  }, useProblemToast())
}

/** The ways into a task's folder, for somebody whose agent has worked there. Unless `labelled`, it is only an icon. */
export function TakeOverMenu({ task, labelled }: { task: Task; labelled?: boolean }) {
  const { t } = useTranslation()
  const take = useTakeOver(task.id)
  const may = useRights(task.channelId)
  const isOwner = useLive(
    ({ me, runs }) => task.ownerId === me.id || runs.some((run) => run.taskId === task.id && run.ownerId === me.id),
  )
  const isAnothers = useLive(({ me }) => task.driver !== null && task.driver.personId !== me.id)
  if (!may.post || !isOwner || isAnothers || task.pull?.state === 'merged') return null
  const trigger = labelled ? (
    <Button size="sm" icon={SquareTerminal} busy={take.busy}>
      <span className="max-sm:sr-only">{t('takeover.menu')}</span>
      <ChevronDown className="-mr-1 size-3! text-faint max-sm:hidden" />
    </Button>
  ) : (
    <IconButton label={t('takeover.menu')} icon={SquareTerminal} busy={take.busy} />
  )
  const items = (['terminal', 'shell', 'editor'] as const).map((tool) => ({
    icon: icons[tool],
    label: t(`takeover.${tool}`),
    onPick: () => take.run(tool),
  }))
  return <Menu align="end" trigger={trigger} items={items} />
}

/** Who has taken a task over, with the way to hand it back. `here` is the session that is on the screen already. */
export function DriverBar({ task, here, className }: { task: Task; here?: string; className?: string }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const { driver } = task
  const name = useOtherName(driver?.personId)
  const may = useRights(task.channelId)
  const sessions = [useBuddy(driver?.terminal ?? null), useBuddy(driver?.shell ?? null)]
  const handBack = useAction(async () => {
    await api.tasks.handBack({ id: task.id })
    if (here) navigate(taskPath(task.id))
  }, useProblemToast())
  if (!driver) return null
  const open = here ? undefined : sessions.find((session) => session?.can.terminal.ok)
  const { step } = driver
  return (
    <div className={cx('flex flex-wrap items-center gap-x-2 gap-y-2 bg-wait-wash px-3 py-2 text-sm', className)}>
      <p role="status" className="flex min-w-0 flex-1 basis-56 gap-2 text-soft">
        <span className="grid h-5 shrink-0 place-items-center text-wait">
          {step === 'driving' ? <Hand /> : <Spinner />}
        </span>
        {step === 'driving' ? (
          <span>
            <b className="font-semibold text-ink">{name ? t('takeover.theirs', { name }) : t('takeover.yours')}</b>{' '}
            {t('takeover.mentionsWait')}
          </span>
        ) : (
          t(`takeover.${step}`)
        )}
      </p>
      {open && (
        <Button size="sm" icon={SquareTerminal} onClick={() => navigate(sessionPath(open.id, 'terminal'))}>
          {t('takeover.showTerminal')}
        </Button>
      )}
      {(!name || may.manage) && (
        <Button size="sm" icon={Undo2} busy={handBack.busy} disabled={step === 'saving'} onClick={() => handBack.run()}>
          {t('takeover.handBack')}
        </Button>
      )}
    </div>
  )
}
