import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { Virtualizer } from 'virtua'
import type { Token } from '../markdown/highlight.ts'
import { cx } from '../ui/cx.ts'
import { useFollowing } from '../ui/query.ts'
import { visible } from '../ui/visible.ts'
import { LineCounts } from './line-counts.tsx'
import { type DiffRow, languageOf, parseDiff } from './parse-diff.ts'

export const looks = {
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
  const { colourDiff, loadLanguages } = await import('./diff-colours.ts')
  await loadLanguages(languages)
  return { colourDiff }
}

/** Gives the tokens of a row, once the grammars for these paths are there. */
export function useColours(paths: string[]) {
  const languages = [...new Set(paths.map(languageOf))].filter(Boolean).join('/')
  const { value: colours } = useFollowing(() => loadColours(languages.match(/[^/]+/g) ?? []), [], languages)
  return useMemo(() => {
    const known = new WeakMap<DiffRow[], (index: number) => Token[] | undefined>()
    return (rows: DiffRow[], index: number) => {
      if (colours && !known.has(rows)) known.set(rows, colours.colourDiff(rows))
      return known.get(rows)?.(index)
    }
  }, [colours])
}

/** Draws only the lines in view. With `path`, the patch is about that one file, and need not name it. */
export function DiffLines({ patch, path, className }: { patch: string; path?: string; className: string }) {
  const { t } = useTranslation()
  const rows = useMemo(
    (): DiffRow[] =>
      path ? [{ kind: 'file', path, additions: 0, deletions: 0 }, ...parseDiff(patch)] : parseDiff(patch),
    [patch, path],
  )
  const tokensAt = useColours(rows.flatMap((row) => (row.kind === 'file' ? row.path : [])))
  return (
    <section
      aria-label={t('diff.label')}
      className={cx('overflow-y-auto font-mono text-xs leading-5 -outline-offset-2 [tab-size:4]', className)}
    >
      <Virtualizer data={rows} itemSize={20}>
        {(row, index) =>
          row.kind === 'file' && path ? (
            <div key={index} />
          ) : (
            <Line key={index} row={row} tokens={tokensAt(rows, index)} />
          )
        }
      </Virtualizer>
    </section>
  )
}
