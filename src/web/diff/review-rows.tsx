import { ArrowDownFromLine, ArrowUpFromLine, Plus, UnfoldVertical } from 'lucide-react'
import { type MouseEvent, type ReactNode, useEffect, useEffectEvent, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { Token } from '../markdown/highlight.ts'
import { cx } from '../ui/cx.ts'
import { ProblemText } from '../ui/problem.tsx'
import { useQuery } from '../ui/query.ts'
import { Spinner } from '../ui/status.tsx'
import { visible } from '../ui/visible.ts'
import { withChangedWords } from './changed-words.ts'
import { looks } from './diff-lines.tsx'
import type { ReviewFile } from './review-files.ts'
import type { Gap, Line } from './review-items.ts'

/** Gives a part of a file in base64, or null for one that is too large. */
export type ReadPart = (file: ReviewFile, part: 'patch' | 'before' | 'after') => Promise<string | null>

export const STEP = 20

const marks = { added: 'bg-accent/22', removed: 'bg-danger/22', same: '' }
const numberLook = 'w-11 shrink-0 select-none pr-1.5 text-right text-faint'

interface CodeProps {
  line: Line
  tokens: Token[] | undefined
  /** Which number it shows, side by side. */
  side?: 'before' | 'after'
  selected: boolean
  gutter?: { onPress(event: MouseEvent): void; onClick(event: MouseEvent): void }
}

export function CodeLine({ line, tokens, side, selected, gutter }: CodeProps) {
  const { t } = useTranslation()
  const look = looks[line.kind]
  const pieces = useMemo(() => withChangedWords(line, tokens ?? [{ at: 0, text: line.text }]), [line, tokens])
  return (
    <p className={cx('group relative flex h-full', selected ? 'bg-sky/15' : look.row)}>
      {!side && (
        <span aria-hidden className={`${numberLook} max-sm:hidden`}>
          {line.before}
        </span>
      )}
      <span aria-hidden className={numberLook}>
        {side ? line[side] : (line.after ?? <span className="sm:hidden">{line.before}</span>)}
      </span>
      <span className={cx('w-5 shrink-0 select-none text-center', look.ink)}>{look.sign}</span>
      <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-3">
        {pieces.map(({ at, text, className, changed }) => (
          <span
            key={at}
            data-changed={changed || undefined}
            className={cx(className, changed && `py-0.5 ${marks[line.kind]}`)}
          >
            {visible(text)}
          </span>
        ))}
      </span>
      {gutter && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={t('lineComments.add', { line: line.after ?? line.before ?? 0 })}
          className={cx(
            'absolute inset-y-0 left-0 flex w-16 items-start justify-end pt-0.5 pr-0.5 opacity-0 outline-none group-hover:opacity-100',
            !side && 'sm:w-27',
          )}
          onMouseDown={gutter.onPress}
          onClick={gutter.onClick}
        >
          <Plus className="size-4 rounded bg-accent-fill p-px text-on-accent" />
        </button>
      )}
    </p>
  )
}

export function GapRow({ gap: { from, to, heading }, onShow }: { gap: Gap; onShow?(from: number, to: number): void }) {
  const { t } = useTranslation()
  const count = to - from + 1
  const isKnown = Number.isFinite(count)
  const step = (label: string, Icon: typeof Plus, start: number, end: number) => (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="grid flex-1 place-items-center text-sky -outline-offset-2 hover:bg-sky/15"
      onClick={() => onShow?.(start, end)}
    >
      <Icon className="size-3.5" />
    </button>
  )
  return (
    <div className="flex h-7 bg-sky/7 text-faint pointer-coarse:h-9">
      <div className="flex w-16 shrink-0 bg-sky/7 sm:w-22">
        {onShow && count <= STEP && step(t('review.showAll'), UnfoldVertical, from, to)}
        {onShow && count > STEP && from > 1 && step(t('review.showBelow'), ArrowDownFromLine, from, from + STEP - 1)}
        {onShow && count > STEP && isKnown && step(t('review.showAbove'), ArrowUpFromLine, to - STEP + 1, to)}
      </div>
      <button
        type="button"
        disabled={!onShow}
        title={t('review.showAll')}
        className="shrink-0 px-5 font-sans -outline-offset-2 enabled:hover:text-sky"
        onClick={() => onShow?.(from, to)}
      >
        {isKnown ? t('review.unchanged', { count }) : t('review.rest')}
      </button>
      <span className="self-center truncate pr-3">{visible(heading)}</span>
    </div>
  )
}

export const Remark = ({ children }: { children: ReactNode }) => (
  <div className="flex min-h-14 items-center justify-center gap-3 px-4 py-2 font-sans text-faint text-sm">
    {children}
  </div>
)

/** A file that the patch had no room for is read once it comes into view. */
export function Unread({ onRead }: { onRead(): void }) {
  const read = useEffectEvent(onRead)
  useEffect(() => void read(), [])
  return (
    <Remark>
      <Spinner />
    </Remark>
  )
}

export function Picture({ file, part, read }: { file: ReviewFile; part: 'before' | 'after'; read: ReadPart }) {
  const { t } = useTranslation()
  const { value, problem } = useQuery(() => read(file, part), [file.path, file.version, part])
  const label = t(`review.${part}`)
  return (
    <figure className="flex min-h-16 min-w-0 flex-1 flex-col items-center justify-center gap-2 font-sans text-faint">
      <figcaption className={cx('font-medium', part === 'before' ? 'text-danger' : 'text-accent')}>{label}</figcaption>
      {problem && <ProblemText problem={problem} />}
      {value === null && t('review.tooLarge')}
      {value && (
        // A browser tells a picture's format by its bytes.
        <img
          alt={`${label}: ${file.path}`}
          src={`data:image/png;base64,${value}`}
          className="max-h-96 max-w-full rounded-md border bg-[repeating-conic-gradient(var(--color-press)_0_25%,transparent_0_50%)] bg-size-[16px_16px] object-contain"
        />
      )}
    </figure>
  )
}
