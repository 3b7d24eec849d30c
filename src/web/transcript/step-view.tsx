import { Ban, Bot, Check, ChevronRight, Hand, type LucideIcon, Minus, RotateCw, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { wordsOfAnswer } from '../../protocol/reports.ts'
import { Markdown } from '../markdown/markdown.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { StandingProblem } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { visible } from '../ui/visible.ts'
import type { Step } from './steps.ts'
import { Verbatim } from './verbatim.tsx'

const NO_HANDLES: string[] = []

export function Said({ text }: { text: string }) {
  return (
    <div className="px-2 py-1.5">
      <Markdown text={text} handles={NO_HANDLES} />
    </div>
  )
}

function Remark({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <p className="wrap-anywhere flex gap-2 px-2 py-1 text-faint text-sm">
      <Icon className="mx-px mt-0.75 size-3.5 text-wait" />
      {children}
    </p>
  )
}

/** A call's JSON input with its strings as they are, since escaped code cannot be read. */
function readable(input: string) {
  try {
    const fields: unknown = JSON.parse(input)
    if (!fields || Object.getPrototypeOf(fields) !== Object.prototype) return input
    const lines = Object.entries(fields).map(([name, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value)
      return text.includes('\n') ? `${name}:\n${text.trimEnd().replace(/^/gm, '  ')}` : `${name}: ${text}`
    })
    return lines.join('\n') || input
  } catch {
    return input
  }
}

interface Props {
  step: Step
  /** The session is at work, so a step without an end is still going. */
  live: boolean
  withheld?: boolean
  open: boolean
  onToggle(): void
}

function Fold({ step: { at, end }, live, open, onToggle, children }: Props & { children: ReactNode }) {
  const { t } = useTranslation()
  const format = useFormat()
  const failed = end?.event.type === 'tool-ended' && !end.event.ok
  const state = failed ? 'failed' : end ? 'done' : live ? 'going' : 'unfinished'
  return (
    <button
      type="button"
      aria-expanded={open}
      className="group/fold flex min-h-7 w-full items-center gap-2 rounded-md px-2 text-left text-sm -outline-offset-2 pointer-coarse:min-h-11 hover:bg-hover"
      onClick={onToggle}
    >
      <span
        role="img"
        aria-label={t(`transcript.state.${state}`)}
        className="grid w-4 shrink-0 place-items-center [&_.lucide]:size-3.5"
      >
        {state === 'going' && <Spinner className="size-3! text-accent" />}
        {state === 'done' && <Check className="text-accent" />}
        {state === 'failed' && <X className="text-danger" />}
        {state === 'unfinished' && <Minus className="text-faint" />}
      </span>
      {children}
      <span className="ml-auto shrink-0 text-faint text-xs tabular-nums">
        {end && end.at - at >= 1000 && format.duration(end.at - at)}
      </span>
      <ChevronRight
        className={cx('size-3.5 text-faint/70 transition group-hover/fold:text-ink', open && 'rotate-90')}
      />
    </button>
  )
}

export function StepView(props: Props) {
  const { t } = useTranslation()
  const { event, end, children } = props.step
  switch (event.type) {
    case 'text':
      return <Said text={event.text} />
    case 'prompt':
      return (
        <p className="wrap-anywhere my-2 mr-2 ml-auto w-fit max-w-[85%] whitespace-pre-wrap rounded-2xl rounded-br-md bg-press/70 px-3.5 py-2">
          {event.text}
        </p>
      )
    case 'retrying':
      return <Remark icon={RotateCw}>{t('transcript.retrying', { cause: event.cause })}</Remark>
    case 'request-opened':
      return <Remark icon={Hand}>{t('transcript.asked', { summary: visible(event.request.summary) })}</Remark>
    case 'denied':
      return <Remark icon={Ban}>{t('answered.unattended', { summary: visible(event.summary) })}</Remark>
    case 'answered': {
      const { answer, grant, by: name } = event
      const words = wordsOfAnswer(answer)
      return (
        <Remark icon={answer.type === 'deny' ? Ban : Check}>
          <span>
            {t(`answered.${grant ? 'grant' : answer.type}`, { name, summary: visible(event.summary) })}
            {words && <q className="block text-soft">{words}</q>}
          </span>
        </Remark>
      )
    }
    case 'failed':
      return (
        <div className="py-1.5">
          <StandingProblem tone="danger" problem={event.problem} />
        </div>
      )
    case 'subagent-started':
      return (
        <Fold {...props}>
          <Bot className="text-plum" />
          <span className="truncate font-medium">{t('run.subagent', { description: event.description })}</span>
          <span className="shrink-0 text-faint text-xs">{t('transcript.steps', { count: children.length })}</span>
        </Fold>
      )
    case 'tool-started': {
      const output = end?.event.type === 'tool-ended' ? end.event.output : undefined
      return (
        <>
          <Fold {...props}>
            <span className="max-w-1/2 shrink-0 truncate font-medium text-soft">{event.tool.name}</span>
            <code className="truncate text-faint text-xs">{visible(event.tool.summary)}</code>
            {props.step.asked && (
              <Hand role="img" aria-label={t('transcript.needed')} className="size-3.5 text-wait">
                <title>{t('transcript.needed')}</title>
              </Hand>
            )}
          </Fold>
          {props.open && (
            <div className="space-y-1.5 pt-0.5 pr-2 pb-2 pl-8">
              <Verbatim
                capped
                label={t('transcript.input')}
                text={event.input ? readable(event.input) : event.tool.summary}
              />
              {output ? (
                <Verbatim capped label={t('transcript.output')} text={output} />
              ) : (
                end && (
                  <p className="text-faint text-xs">
                    {t(props.withheld ? 'transcript.withheld' : 'transcript.noOutput')}
                  </p>
                )
              )}
            </div>
          )}
        </>
      )
    }
  }
}
