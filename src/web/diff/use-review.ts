import { useMemo, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { toProblem } from '../../protocol/problem.ts'
import { useProblemToast } from '../ui/toast.tsx'
import { isGenerated, type ReviewFile, rowsByPath, withoutHeaders } from './review-files.ts'
import { type Extra, type Item, itemsOf } from './review-items.ts'
import { useViewed } from './review-memory.ts'
import type { ReadPart } from './review-rows.tsx'

const NOTHING: Extra = {}

const decode = (data: string) => new TextDecoder().decode(Uint8Array.from(atob(data), (sign) => sign.charCodeAt(0)))

/** A file's state in the review is kept until its diff changes. */
const idOf = ({ path, version, additions, deletions }: ReviewFile) => `${version} ${additions} ${deletions} ${path}`

/** Which files are open, viewed and read further, and the items that this gives. */
export function useReview(id: string, files: ReviewFile[], split: boolean, read: ReadPart | undefined) {
  const { t } = useTranslation()
  const toast = useProblemToast()
  const { viewed, mark } = useViewed(id)
  const [opened, setOpened] = useState<Record<string, boolean | undefined>>({})
  const [extras, setExtras] = useState<Record<string, Extra>>({})
  const made = useRef(new WeakMap<ReviewFile, { extra: Extra; split: boolean; items: Item[] }>())
  const canRead = read !== undefined

  const shown = useMemo(() => {
    const isViewed = (file: ReviewFile) => viewed.get(file.path) === file.version
    const isOpen = (file: ReviewFile) => opened[idOf(file)] ?? !(isViewed(file) || isGenerated(file))
    function bodyOf(file: ReviewFile): Item[] {
      const extra = extras[idOf(file)] ?? NOTHING
      const known = made.current.get(file)
      const items = known?.extra === extra && known.split === split ? known.items : itemsOf(file, extra, split, canRead)
      made.current.set(file, { extra, split, items })
      return items
    }
    const items: Item[] = []
    for (const file of files) {
      items.push({ kind: 'file', file, key: `file ${file.path}` })
      if (isOpen(file)) for (const item of bodyOf(file)) items.push(item)
      else if (isGenerated(file) && !isViewed(file)) items.push({ kind: 'folded', file, key: `folded ${file.path}` })
    }
    return { items, isViewed, isOpen, bodyOf }
  }, [files, viewed, opened, extras, split, canRead])

  const add = (file: ReviewFile, more: (extra: Extra) => Extra) =>
    setExtras((all) => ({ ...all, [idOf(file)]: { ...all[idOf(file)], ...more(all[idOf(file)] ?? NOTHING) } }))

  async function textOf(file: ReviewFile, part: 'patch' | 'after'): Promise<string | undefined> {
    const data = await read?.(file, part).catch((error) => void toast(toProblem(error)))
    return typeof data === 'string' ? decode(data) : undefined
  }

  return {
    ...shown,
    toggle: (file: ReviewFile) => setOpened({ ...opened, [idOf(file)]: !shown.isOpen(file) }),
    toggleViewed(file: ReviewFile) {
      mark(file, !shown.isViewed(file))
      setOpened({ ...opened, [idOf(file)]: undefined })
    },
    async readRows(file: ReviewFile) {
      const rows = rowsByPath((await textOf(file, 'patch')) ?? '').get(file.path)
      add(file, () => ({ rows: rows ? withoutHeaders(rows) : [{ kind: 'note', text: t('review.unread') }] }))
    },
    async showLines(file: ReviewFile, from: number, to: number) {
      const text = extras[idOf(file)]?.text ?? (await textOf(file, 'after'))?.replace(/\r?\n$/, '').split(/\r?\n/)
      if (text) add(file, (extra) => ({ text, shown: [...(extra.shown ?? []), [from, to]] }))
    },
  }
}

export type Review = ReturnType<typeof useReview>
