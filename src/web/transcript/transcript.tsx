import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Virtualizer } from 'virtua'
import type { TranscriptEntry } from '../../protocol/reports.ts'
import { cx } from '../ui/cx.ts'
import { JumpButton } from '../ui/jump-button.tsx'
import { IN_CONTEXT, START_MARGIN, scrollerLook, useAnchor } from '../ui/use-anchor.ts'
import { Said, StepView } from './step-view.tsx'
import { type Step, toSteps } from './steps.ts'

interface Props {
  entries: TranscriptEntry[]
  /** The session is at work: the view opens at its end and follows it. */
  live: boolean
  /** Opens at its end although it is not live. */
  fromEnd?: boolean
  /** The text that the agent is writing right now. */
  typing?: string
  /** The `seq` of an entry to open at. It must be among the first entries given. */
  linked?: number
  /** The entries come without their tools' output. */
  withheld?: boolean
  /** What stands above the entries, and below them. */
  head?: ReactNode
  foot?: ReactNode
}

const columnLook = 'mx-auto max-w-200 px-2 md:px-4'

/** Any session's conversation. Only the rows in view are drawn. */
export function Transcript({ entries, live, fromEnd, typing, linked, withheld, head, foot }: Props) {
  const { t } = useTranslation()
  const steps = useMemo(() => toSteps(entries).flatMap((step) => [step, ...step.children]), [entries])
  const [marked] = useState(() =>
    linked ? steps.find(({ key, end }) => key === String(linked) || end?.seq === linked) : undefined,
  )
  // Calls start collapsed and sub-agents expanded. These are the steps that have been toggled.
  const [turned, setTurned] = useState(new Set(marked?.event.type === 'tool-started' ? [marked.key] : []))
  const items = useMemo(
    (): (Step | { key: 'head' | 'foot'; event?: undefined })[] => [
      { key: 'head' },
      ...steps.filter(({ parent }) => !parent || !turned.has(parent)),
      { key: 'foot' },
    ],
    [steps, turned],
  )
  const anchor = useAnchor(items, marked ? { key: marked.key, offset: IN_CONTEXT } : live || fromEnd ? 'end' : null)

  // Earlier entries arrive above the row that was first, which stays in view.
  const first = useRef(steps[0]?.key)
  useLayoutEffect(() => {
    const key = first.current
    first.current = steps[0]?.key
    if (key && key !== first.current) anchor.hold({ key, offset: IN_CONTEXT })
  })

  function toggle(key: string) {
    // What opens should unfold in place, not push the row that was pressed out of view.
    anchor.hold(null)
    const next = new Set(turned)
    if (!next.delete(key)) next.add(key)
    setTurned(next)
  }

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={anchor.scroller}
        role="log"
        aria-live="off"
        aria-label={t('transcript.label')}
        className={cx('h-full', scrollerLook)}
        onScroll={anchor.onScroll}
      >
        <Virtualizer
          ref={anchor.list}
          data={items}
          itemSize={32}
          startMargin={START_MARGIN}
          // The foot may hold the focus, in an answer that is being written.
          keepMounted={[items.length - 1]}
          onResize={anchor.follow}
        >
          {(item) =>
            item.event ? (
              <div key={item.key} className={columnLook}>
                <div className={cx(item.parent && 'ml-3.75 border-line-strong border-l pl-2')}>
                  <div
                    aria-current={item.key === marked?.key || undefined}
                    className="flow-root rounded-lg aria-[current]:bg-accent-wash"
                  >
                    <StepView
                      step={item}
                      live={live}
                      withheld={withheld}
                      open={turned.has(item.key) !== (item.event.type === 'subagent-started')}
                      onToggle={() => toggle(item.key)}
                    />
                  </div>
                </div>
              </div>
            ) : (
              <div key={item.key} className={cx(columnLook, 'flow-root')}>
                {item.key === 'foot' && typing && <Said text={typing} />}
                {item.key === 'head' ? head : foot}
              </div>
            )
          }
        </Virtualizer>
      </div>
      {anchor.away && (
        <JumpButton label={t(live ? 'channel.latest' : 'transcript.end')} onClick={() => anchor.hold('end')} />
      )}
    </div>
  )
}
