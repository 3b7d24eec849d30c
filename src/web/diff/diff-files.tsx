import { useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Virtualizer } from 'virtua'
import { inputLook, verbatim } from '../ui/field.tsx'
import { visible } from '../ui/visible.ts'
import { LineCounts } from './line-counts.tsx'
import type { DiffRow } from './parse-diff.ts'

/** A diff's files, to jump to. `onPick` gets the index of a file's row. */
export function DiffFiles({ rows, onPick }: { rows: DiffRow[]; onPick(index: number): void }) {
  const { t } = useTranslation()
  const [filter, setFilter] = useState('')
  const files = useMemo(() => rows.flatMap((row, index) => (row.kind === 'file' ? { ...row, index } : [])), [rows])
  const shown = files.filter(({ path }) => path.toLowerCase().includes(filter.trim().toLowerCase()))
  const sum = (of: 'additions' | 'deletions') => shown.reduce((total, file) => total + file[of], 0)
  if (files.length < 2) return null
  return (
    <nav aria-label={t('diff.fileList')} className="flex @max-3xl:hidden w-68 shrink-0 flex-col border-r text-xs">
      <div className="px-2.5 pt-2.5">
        <input
          {...verbatim}
          aria-label={t('diff.filter')}
          placeholder={t('diff.filter')}
          className={`${inputLook} py-1!`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <p className="flex justify-between px-1.5 pt-2.5 pb-1.5 text-faint">
          {t('diff.files', { count: shown.length })}
          <LineCounts additions={sum('additions')} deletions={sum('deletions')} />
        </p>
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        <Virtualizer data={shown} itemSize={28}>
          {(file) => {
            const slash = file.path.lastIndexOf('/')
            return (
              <button
                key={file.index}
                type="button"
                title={visible(file.path)}
                className="flex h-7 w-full items-center gap-1.5 rounded-md px-2 text-left -outline-offset-2 hover:bg-press"
                onClick={() => onPick(file.index)}
              >
                <span className="truncate font-medium">{visible(file.path.slice(slash + 1))}</span>
                <span className="min-w-0 flex-1 truncate text-faint">
                  {visible(file.path.slice(0, Math.max(0, slash)))}
                </span>
                <LineCounts {...file} />
              </button>
            )
          }}
        </Virtualizer>
      </div>
    </nav>
  )
}
