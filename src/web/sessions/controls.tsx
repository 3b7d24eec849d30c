import { Eye, EyeOff, Pause, Play, Square } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Buddy } from '../../protocol/village.ts'
import { sessionPath } from '../addresses.ts'
import { useWorkspace } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { Button, IconButton } from '../ui/button.tsx'
import { useAction } from '../ui/hooks.ts'
import { useOverlay } from '../ui/overlay.tsx'
import { useProblemWords } from '../ui/problem.tsx'
import { useProblemToast, useUndoToast } from '../ui/toast.tsx'
import { useConfirm } from '../ui/use-confirm.tsx'

const ResumeSheet = lazily(async () => (await import('./resume-sheet.tsx')).ResumeSheet)

/** Resumes an ended or a past session, and opens its terminal. If its folder is gone, it asks for another. */
export function useResume(id: string, place: { hostId?: string; projectPath?: string }) {
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const [toast, show] = [useProblemToast(), useOverlay()]
  async function resume(folder?: string) {
    const resumed = await api.sessions.resume({ id, folder })
    navigate(sessionPath(resumed.id, 'terminal'), { replace: true, state: 'started' })
  }
  return useAction(resume, (problem) =>
    problem.code === 'terminalFolderGone'
      ? show((close) => <ResumeSheet {...place} gone={`${problem.params?.folder}`} resume={resume} onClose={close} />)
      : toast(problem),
  )
}

const icons = { interrupt: Pause, stop: Square, resume: Play }

/** What cannot be done stays within reach of the keyboard and the finger, and says why when it is pressed. */
export function Controls({ buddy: { id, name, can, state, hostId, projectPath } }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const wordsOf = useProblemWords()
  const { api } = useWorkspace()
  const [toast, confirm, resume] = [useProblemToast(), useConfirm(), useResume(id, { hostId, projectPath })]
  const interrupt = useAction(() => api.sessions.interrupt({ id }), toast)
  const stop = () =>
    confirm({
      title: t('session.stopTitle', { name }),
      text: t('session.stopText'),
      submit: t('session.stopSubmit'),
      danger: true,
      act: () => api.sessions.stop({ id }),
    })
  function control(ability: keyof typeof icons, { run, busy }: { run(): void; busy?: boolean }) {
    const { note } = can[ability]
    const ok = can[ability].ok || note?.code === 'terminalFolderGone'
    return (
      <Button
        key={ability}
        size="sm"
        variant={ability === 'resume' && ok ? 'primary' : 'secondary'}
        icon={icons[ability]}
        busy={busy}
        aria-disabled={!ok}
        title={note ? wordsOf(note) : undefined}
        className="aria-disabled:opacity-45 [&_.lucide]:size-3! [&_.lucide]:fill-current"
        onClick={() => (ok ? run() : note && toast(note))}
      >
        <span className={ability === 'interrupt' ? '@max-md:sr-only' : undefined}>{t(`session.${ability}`)}</span>
      </Button>
    )
  }
  return state.activity === 'exited'
    ? control('resume', resume)
    : [control('interrupt', interrupt), control('stop', { run: stop })]
}

export function HideButton({ buddy: { id, name, hidden }, onHidden }: { buddy: Buddy; onHidden(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const offerUndo = useUndoToast()
  const toggle = useAction(async () => {
    await api.sessions.hide({ id, hidden: !hidden })
    if (hidden) return
    offerUndo({ text: t('session.removed', { name }), undo: () => api.sessions.hide({ id, hidden: false }) })
    onHidden()
  }, useProblemToast())
  return (
    <IconButton
      label={t(hidden ? 'session.unhide' : 'session.hide')}
      icon={hidden ? Eye : EyeOff}
      busy={toggle.busy}
      onClick={() => toggle.run()}
    />
  )
}
