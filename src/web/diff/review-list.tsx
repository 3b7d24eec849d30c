import { type MouseEvent, type Ref, useEffect, useImperativeHandle, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Virtualizer, type VirtualizerHandle } from 'virtua'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { visible } from '../ui/visible.ts'
import { type CommentDrafts, isOn, type Spot, spotOf } from './comment-drafts.ts'
import { useColours } from './diff-lines.tsx'
import { FileHeading } from './file-heading.tsx'
import { CommentBox } from './line-comments.tsx'
import type { ReviewFile } from './review-files.ts'
import { type Item, lineOf } from './review-items.ts'
import { useReviewKeys } from './review-keys.tsx'
import { CodeLine, GapRow, Picture, type ReadPart, Remark, STEP, Unread } from './review-rows.tsx'
import type { Review } from './use-review.ts'

export interface ListHandle {
  goTo(file: ReviewFile): void
}

interface Props {
  ref: Ref<ListHandle>
  review: Review
  files: ReviewFile[]
  /** The file at the top. */
  current?: ReviewFile
  read?: ReadPart
  drafts?: CommentDrafts
  onCurrent(path: string): void
}

/** Items by their keys, which outlast a fold. A selection runs from `anchor` to `key`. */
interface Cursor {
  key: string
  anchor?: string
  side: number
}

const PINNED_HEIGHT = 40
const SIDES = ['before', 'after'] as const

const isChange = (item?: Item) => item?.kind === 'code' && item.lines[0]?.kind !== 'same'

export function ReviewList({ ref, review, files, current, read, drafts, onCurrent }: Props) {
  const { t } = useTranslation()
  const { items } = review
  const tokensAt = useColours(files.map(({ path }) => path))
  const region = useRef<HTMLElement>(null)
  const list = useRef<VirtualizerHandle>(null)
  const [cursor, setCursor] = useState<Cursor>({ key: '', side: 1 })
  const [pinned, setPinned] = useState(false)
  const [writing, setWriting] = useState<Spot>()
  const dragging = useRef(false)
  const indexOf = (key?: string) => (key ? items.findIndex((item) => item.key === key) : -1)
  const at = indexOf(cursor.key)
  const anchor = indexOf(cursor.anchor)

  // A fold moves the items, so the list scrolls only once it has them.
  const [goal, setGoal] = useState<string>()
  useEffect(() => {
    if (!goal) return
    list.current?.scrollToIndex(indexOf(goal))
    setGoal(undefined)
  })
  function goTo(file: ReviewFile | undefined) {
    if (!file) return
    const key = `file ${file.path}`
    setGoal(key)
    setCursor({ key, side: cursor.side })
    onCurrent(file.path)
    region.current?.focus()
  }
  useImperativeHandle(ref, () => ({ goTo }))

  const indexAt = (offset: number) => list.current?.findItemIndex(list.current.scrollOffset + offset) ?? 0
  /** The cursor, unless the reader has scrolled away from it. */
  const here = () =>
    at >= indexAt(0) && at <= indexAt(list.current?.viewportSize ?? 0) ? at : indexAt(pinned ? PINNED_HEIGHT : 1)
  const isOneStretch = (a: number, b: number) =>
    a >= 0 && items.slice(Math.min(a, b), Math.max(a, b) + 1).every(({ kind }) => kind === 'code')

  function moveTo(index: number, { selects = false, align = 'nearest' as 'nearest' | 'center' } = {}) {
    const key = items[index]?.key
    if (!key || (selects && !isOneStretch(here(), index))) return
    setCursor({ key, side: cursor.side, anchor: selects ? (cursor.anchor ?? items[here()]?.key) : undefined })
    const isUnderHeading = align === 'nearest' && index <= indexAt(PINNED_HEIGHT) && items[index]?.kind !== 'file'
    list.current?.scrollToIndex(index, isUnderHeading ? { offset: -PINNED_HEIGHT } : { align })
    region.current?.focus()
  }

  function comment(from: number, to: number, side: number) {
    const stretch = items.slice(Math.min(from, to), Math.max(from, to) + 1)
    const linesOn = (own: number) => stretch.flatMap((item) => lineOf(item, own) ?? [])
    const spot = stretch[0] && spotOf(stretch[0].file.path, linesOn(side)[0] ? linesOn(side) : linesOn(1 - side))
    if (!spot || !drafts) return
    drafts.write(spot, drafts.textAt(spot) ?? '')
    setWriting(spot)
  }

  function fold(file: ReviewFile, act: (file: ReviewFile) => void) {
    act(file)
    if (pinned && file === current) goTo(file)
  }

  const fileHere = () => items[here()]?.file
  const fileAfter = (step: number) => files[files.indexOf(fileHere() as ReviewFile) + step]
  const startsChange = (item: Item, index: number) => isChange(item) && !isChange(items[index - 1])
  function toChange(step: number) {
    const from = here()
    const index =
      step > 0
        ? items.findIndex((item, i) => i > from && startsChange(item, i))
        : items.findLastIndex((item, i) => i < from && startsChange(item, i))
    moveTo(index, { align: 'center' })
  }
  useReviewKeys(region, {
    down: (selects) => moveTo(here() + 1, { selects }),
    up: (selects) => moveTo(here() - 1, { selects }),
    left: () => setCursor({ ...cursor, side: 0 }),
    right: () => setCursor({ ...cursor, side: 1 }),
    nextChange: () => toChange(1),
    previousChange: () => toChange(-1),
    nextFile: () => goTo(fileAfter(1)),
    previousFile: () => goTo(fileAfter(items[here()]?.kind === 'file' ? -1 : 0)),
    comment: () => comment(anchor >= 0 && here() === at ? anchor : here(), here(), cursor.side),
    open() {
      const item = items[here()]
      if (item?.kind === 'gap') {
        const isLast = items[here() + 1]?.kind !== 'code'
        void review.showLines(
          item.file,
          isLast ? item.from : Math.max(item.from, item.to - STEP + 1),
          isLast ? item.from + STEP - 1 : item.to,
        )
      } else if (item) {
        review.toggle(item.file)
        goTo(item.file)
      }
    },
    viewed() {
      const file = fileHere()
      if (!file) return
      review.toggleViewed(file)
      const next = files.slice(files.indexOf(file) + 1).find((other) => !review.isViewed(other))
      goTo(review.isViewed(file) ? file : (next ?? file))
    },
  })

  const heading = (file: ReviewFile, isPinned = false) => (
    <FileHeading
      file={file}
      pinned={isPinned}
      open={review.isOpen(file)}
      viewed={review.isViewed(file)}
      onToggle={() => fold(file, review.toggle)}
      onViewed={() => fold(file, review.toggleViewed)}
    />
  )

  function code(item: Item & { kind: 'code' }, index: number) {
    const { key, file, lines, rows } = item
    const isSplit = lines.length > 1
    const isSelected = anchor >= 0 && index >= Math.min(anchor, at) && index <= Math.max(anchor, at)
    const gutter = (side: number) => ({
      onPress(event: MouseEvent) {
        event.preventDefault()
        const from = anchor >= 0 ? anchor : at
        dragging.current = true
        setCursor({ key, side, anchor: event.shiftKey && isOneStretch(from, index) ? items[from]?.key : key })
      },
      // A press of the mouse is dealt with when it ends, which may be on another line.
      onClick: ({ detail }: MouseEvent) => detail === 0 && comment(index, index, side),
    })
    const own = drafts?.all.filter((draft) => lines.some((line) => line && isOn(draft, file.path, line))) ?? []
    return (
      <>
        <div
          className={cx(isSplit && 'grid grid-cols-2 divide-x')}
          onPointerEnter={({ buttons }) =>
            dragging.current && buttons === 1 && isOneStretch(anchor, index) && setCursor({ ...cursor, key })
          }
        >
          {lines.map((line, place) => {
            const side = isSplit ? place : cursor.side
            return (
              <div key={SIDES[place]} className={cx('relative min-w-0', !line && 'bg-hover')}>
                {line && (
                  <CodeLine
                    line={line}
                    tokens={tokensAt(rows, line.index)}
                    side={isSplit ? SIDES[place] : undefined}
                    selected={isSelected && side === cursor.side}
                    gutter={drafts && gutter(side)}
                  />
                )}
                {index === at && side === cursor.side && <CursorMark />}
              </div>
            )
          })}
        </div>
        {drafts &&
          own.map((draft) => (
            <div key={draft.quote} className="border-y bg-sunken px-3 py-2 font-sans text-sm sm:pl-27">
              <CommentBox
                spot={draft}
                drafts={drafts}
                focused={writing?.path === draft.path && writing.line === draft.line && writing.quote === draft.quote}
                onFocused={() => setWriting(undefined)}
                onLeave={() => region.current?.focus()}
              />
            </div>
          ))}
      </>
    )
  }

  function draw(item: Item, index: number) {
    const { file } = item
    switch (item.kind) {
      case 'file':
        return heading(file)
      case 'code':
        return code(item, index)
      case 'gap':
        return <GapRow gap={item} onShow={read && ((from, to) => review.showLines(file, from, to))} />
      case 'note':
        return <p className="wrap-anywhere bg-sky/7 px-3 py-0.5 text-faint">{visible(item.text)}</p>
      case 'unread':
        return <Unread key={file.version} onRead={() => review.readRows(file)} />
      case 'binary':
        return <Remark>{t('review.binary')}</Remark>
      case 'folded':
        return (
          <Remark>
            {t('review.generated')}
            <Button size="sm" onClick={() => review.toggle(file)}>
              {t('review.show')}
            </Button>
          </Remark>
        )
      case 'picture':
        return (
          <div className="flex gap-4 p-4">
            {read && file.status !== 'added' && <Picture file={file} part="before" read={read} />}
            {read && file.status !== 'deleted' && <Picture file={file} part="after" read={read} />}
          </div>
        )
    }
  }

  function onScroll(offset: number) {
    const top = items[indexAt(1)]
    setPinned(offset > 0 && top?.kind !== 'file')
    if (top) onCurrent(top.file.path)
  }

  return (
    <div className="relative flex min-w-0 flex-1 font-mono text-xs leading-5">
      <section
        ref={region}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and takes the review's keys.
        tabIndex={0}
        aria-label={t('diff.label')}
        className="min-w-0 flex-1 overflow-y-auto outline-none [tab-size:4]"
        onFocus={({ target }) =>
          target === region.current &&
          at < 0 &&
          target.matches(':focus-visible') &&
          setCursor((now) => (now.key ? now : { ...now, key: items[here()]?.key ?? '' }))
        }
        onMouseUp={() => {
          if (dragging.current && anchor >= 0) comment(anchor, at, cursor.side)
          dragging.current = false
        }}
      >
        <Virtualizer ref={list} data={items} itemSize={20} onScroll={onScroll}>
          {(item, index) => (
            <div key={item.key} className="relative">
              {draw(item, index)}
              {index === at && item.kind !== 'code' && <CursorMark />}
            </div>
          )}
        </Virtualizer>
      </section>
      {pinned && current && <div className="absolute inset-x-0 top-0 shadow-card">{heading(current, true)}</div>}
    </div>
  )
}

const CursorMark = () => <span className="pointer-events-none absolute inset-y-0 left-0 w-0.75 bg-sky" />
