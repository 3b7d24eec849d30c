import { Dialog } from '@base-ui/react/dialog'
import { X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../protocol/problem.ts'
import { Button } from './button.tsx'
import { cx } from './cx.ts'
import { Note, ProblemNote } from './problem.tsx'
import { useBack } from './use-back.ts'

const right = 'inset-0 animate-from-right bg-surface sm:inset-y-2 sm:right-2 sm:left-auto sm:rounded-xl sm:border'

const shapes = {
  side: `${right} sm:w-130`,
  wide: `${right} sm:w-[min(64rem,100vw-1rem)]`,
  small: 'inset-x-3 top-[16dvh] mx-auto max-h-[76dvh] max-w-md animate-rise rounded-xl border bg-surface',
  full: 'inset-0 animate-fade bg-surface sm:inset-4 sm:rounded-xl sm:border',
  drawer: 'inset-y-0 left-0 w-72 animate-from-left bg-canvas',
}

interface Props {
  title: string
  subtitle?: ReactNode
  shape?: keyof typeof shapes
  /** Whether a stray click outside should leave it open, as it holds typed text. */
  guarded?: boolean
  /** Buttons beside the one that closes it. */
  actions?: ReactNode
  /** Takes Esc in place of `onClose`. */
  onEscape?(): void
  onKeyDown?(event: KeyboardEvent): void
  onClose(): void
  children: ReactNode
}

/** A modal panel that is open while it is mounted. Focus starts on its `data-autofocus` element. */
export function Sheet({
  title,
  subtitle,
  shape = 'side',
  guarded,
  actions,
  onKeyDown,
  onClose,
  onEscape = onClose,
  children,
}: Props) {
  const { t } = useTranslation()
  const popup = useRef<HTMLDivElement>(null)
  useBack(onClose)
  return (
    <Dialog.Root
      open
      onOpenChange={(_, { reason }) => (reason === 'escape-key' ? onEscape() : onClose())}
      disablePointerDismissal={guarded}
    >
      <Dialog.Portal>
        <Dialog.Backdrop forceRender className="fixed inset-0 animate-fade bg-scrim" />
        <Dialog.Popup
          ref={popup}
          onKeyDown={onKeyDown}
          initialFocus={() => popup.current?.querySelector<HTMLElement>('[data-autofocus]') ?? popup.current}
          className={cx('fixed flex flex-col overflow-hidden shadow-float outline-none', shapes[shape])}
        >
          <header className={shape === 'drawer' ? 'sr-only' : 'flex items-start gap-3 border-b py-3.5 pr-3.5 pl-5'}>
            <div className="min-w-0 flex-1 self-center">
              <Dialog.Title className="truncate font-semibold text-lg">{title}</Dialog.Title>
              {subtitle && <Dialog.Description className="truncate text-faint text-sm">{subtitle}</Dialog.Description>}
            </div>
            <div className="flex gap-1">
              {actions}
              <Button variant="ghost" size="icon" icon={X} aria-label={t('close')} onClick={onClose} />
            </div>
          </header>
          {children}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

interface FormProps extends Props {
  submit: string
  ready: boolean
  danger?: boolean
  /** What to know before submitting. */
  warning?: string | false
  /** An action of another kind, at the start of the footer. */
  aside?: ReactNode
  action: { run(): void; busy: boolean; problem: Problem | null }
}

export function FormSheet({ submit, ready, danger, warning, aside, action, children, ...sheet }: FormProps) {
  const { t } = useTranslation()
  const { problem } = action
  // A slip of the finger must not cost a written text, unless its field has `data-saved` and keeps a draft.
  const [writing, setWriting] = useState<'typed' | 'warned'>()
  const stops = problem?.code === 'confirmStop'
  return (
    <Sheet guarded {...sheet} onEscape={writing === 'typed' ? () => setWriting('warned') : undefined}>
      <form
        className="flex min-h-0 flex-1 flex-col"
        onInput={({ target }) => target instanceof HTMLTextAreaElement && !target.dataset.saved && setWriting('typed')}
        onSubmit={(event) => {
          event.preventDefault()
          action.run()
        }}
      >
        <div className="relative flex-1 space-y-6 overflow-y-auto p-5">{children}</div>
        <footer className="space-y-3 border-t bg-sunken px-5 py-3">
          {writing === 'warned' && (
            <Note tone="wait" alert>
              {t('escAgain')}
            </Note>
          )}
          {warning && <Note tone="wait">{warning}</Note>}
          {stops ? (
            <Note tone="wait" alert>
              {t('stopRuns.text', { count: Number(problem.params?.runs) })}
            </Note>
          ) : (
            problem && <ProblemNote problem={problem} />
          )}
          <div className="flex flex-wrap justify-end gap-2">
            {aside && <div className="mr-auto -ml-2.5">{aside}</div>}
            <Button onClick={sheet.onClose}>{t('cancel')}</Button>
            <Button
              type="submit"
              variant={danger || stops ? 'danger' : 'primary'}
              disabled={!ready}
              busy={action.busy}
              // By the second half of a double click, the button may ask something else.
              onClick={(click) => click.detail > 1 && click.preventDefault()}
            >
              {stops ? t('stopRuns.submit') : submit}
            </Button>
          </div>
        </footer>
      </form>
    </Sheet>
  )
}
