import { type ReactElement, type Ref, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { Virtualizer, type VirtualizerHandle } from 'virtua'
import type { Token } from '../markdown/highlight.ts'
import { cx } from '../ui/cx.ts'
import { useQuery } from '../ui/query.ts'
import { visible } from '../ui/visible.ts'
import { LineCounts } from './line-counts.tsx'
import { type DiffRow, languageOf, parseDiff } from './parse-diff.ts'

const looks = {
  added: { sign: '+', row: 'bg-accent-wash', ink: 'text-accent' },
  removed: { sign: '−', row: 'bg-danger-wash', ink: 'text-danger' },
  same: { sign: '', row: 'text-soft', ink: '' },
}

function Line({ row, tokens }: { row: DiffRow; tokens: Token[] | undefined }) {
  switch (row.kind) {
    case 'file':
      return (
        <h3 className="-mt-px flex items-center justify-between gap-3 border-y bg-sunken px-3 py-2">
          <span className="wrap-anywhere font-semibold">{visible(row.path)}</span>
          <LineCounts {...row} />
        </h3>
      )
    case 'hunk':
    case 'note':
      return <p className="wrap-anywhere bg-sky/6 px-3 py-0.5 text-faint">{visible(row.text)}</p>
    default: {
      const look = looks[row.kind]
      return (
        <p className={cx('flex', look.row)}>
          <span aria-hidden className="w-10 shrink-0 select-none text-right text-faint max-sm:hidden">
            {row.before}
          </span>
          <span aria-hidden className="w-10 shrink-0 select-none text-right text-faint">
            {row.after ?? <span className="sm:hidden">{row.before}</span>}
          </span>
          <span className={cx('w-7 shrink-0 select-none text-center', look.ink)}>{look.sign}</span>
          <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-3">
            {tokens?.map(({ at, text, className }) => (
              <span key={at} className={className}>
                {visible(text)}
              </span>
            )) ?? visible(row.text)}
          </span>
        </p>
      )
    }
  }
}

async function loadColours(languages: string[]) {
  const colours = await import('./diff-colours.ts')
  await colours.loadLanguages(languages)
  return colours
}

interface Props {
  /** Shows each file's heading. */
  named: boolean
  className: string
}

/** With `path`, the patch is about that one file, and need not name it. */
export function DiffLines({ patch, path, className }: { patch: string; path?: string; className: string }) {
  const rows = useMemo(
    (): DiffRow[] =>
      path ? [{ kind: 'file', path, additions: 0, deletions: 0 }, ...parseDiff(patch)] : parseDiff(patch),
    [patch, path],
  )
  return <DiffRows rows={rows} named={!path} className={className} />
}

interface RowsProps extends Props {
  rows: DiffRow[]
  list?: Ref<VirtualizerHandle>
  /** Adds to a drawn row. */
  dress?(line: ReactElement, index: number): ReactElement
}

/** Draws only the lines in view. */
export function DiffRows({ rows, named, className, list, dress }: RowsProps) {
  const { t } = useTranslation()
  const languages = useMemo(() => [...new Set(rows.map(languageOf))].filter(Boolean).join('/'), [rows])
  const { value: colours } = useQuery(() => loadColours(languages.match(/[^/]+/g) ?? []), [languages])
  const tokensAt = useMemo(() => colours?.colourDiff(rows), [colours, rows])
  return (
    <section
      aria-label={t('diff.label')}
      className={cx('overflow-y-auto font-mono text-xs leading-5 -outline-offset-2 [tab-size:4]', className)}
    >
      <Virtualizer ref={list} data={rows} itemSize={20}>
        {(row, index) => {
          if (row.kind === 'file' && !named) return <div key={index} />
          const line = <Line key={index} row={row} tokens={tokensAt?.(index)} />
          return dress?.(line, index) ?? line
        }}
      </Virtualizer>
    </section>
  )
}
