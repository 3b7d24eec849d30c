import { TouchKeys } from './touch-keys.tsx'
import '@xterm/xterm/css/xterm.css'
import { useEffect, useRef, useState } from 'react'
import { ProblemText } from '../ui/problem.tsx'
import type { Status } from './connection.ts'
import { FONT_SIZE, mountTerminal } from './mount.ts'

interface Props {
  sessionId: string
  token: string
  /** Takes the focus once it shows the session. */
  autoFocus?: boolean
  /** Nothing is typed, and it keeps the session's own size. */
  watchOnly?: boolean
  /** `name` is for screen readers. Each of the others is shown over the terminal while it is so. */
  labels: Record<'name' | 'connecting' | 'reconnecting' | 'ended', string>
}

/** A session's terminal, as large as its container. Once it has ended, a new `key` shows the resumed session. */
export function Terminal({ sessionId, token, autoFocus, watchOnly = false, labels }: Props) {
  const screen = useRef<HTMLDivElement>(null)
  const mounted = useRef<ReturnType<typeof mountTerminal>>(null)
  const [status, setStatus] = useState<Status>({ type: 'connecting' })

  useEffect(() => {
    const element = screen.current
    if (!element) return
    let wanted = true
    const mount = () => {
      if (wanted) mounted.current = mountTerminal(element, { sessionId, token, watchOnly, onStatus: setStatus })
    }
    // The cells are measured once, so the font must be there first.
    document.fonts.load(`${FONT_SIZE}px ${getComputedStyle(element).fontFamily}`).then(mount, mount)
    return () => {
      wanted = false
      mounted.current?.unmount()
      mounted.current = null
    }
  }, [sessionId, token, watchOnly])

  const focused = useRef(false)
  useEffect(() => {
    if (!autoFocus || status.type !== 'live' || focused.current) return
    focused.current = true
    screen.current?.querySelector('textarea')?.focus()
  }, [autoFocus, status])

  return (
    // Esc and the other keys go to the program, not the app. F6 moves the focus out, since Tab cannot.
    <section
      aria-label={labels.name}
      className="relative isolate flex size-full min-h-0 min-w-0 flex-col bg-sunken"
      onKeyDown={(event) => {
        event.stopPropagation()
        if (event.key !== 'F6') return
        event.preventDefault()
        event.currentTarget.closest<HTMLElement>('aside')?.focus()
      }}
    >
      <div className="relative flex-1">
        <div ref={screen} className="absolute inset-2 right-0 overflow-auto font-mono [&_.xterm-viewport]:hidden" />
      </div>
      {!watchOnly && status.type === 'live' && <TouchKeys onPress={(key) => mounted.current?.press(key)} />}
      <div role="status" className="pointer-events-none absolute inset-x-4 bottom-4 z-20 flex justify-center">
        {status.type !== 'live' && (
          <div className="animate-fade rounded-lg border bg-raised px-3 py-1.5 text-sm text-soft shadow-float">
            {status.type === 'ended' && status.problem ? <ProblemText problem={status.problem} /> : labels[status.type]}
          </div>
        )}
      </div>
    </section>
  )
}
