import { Check, ChevronRight } from 'lucide-react'
import { useEffect, useMemo, useRef, useState } from 'react'
import { Virtualizer, type VirtualizerHandle } from 'virtua'
import { cx } from '../ui/cx.ts'
import { visible } from '../ui/visible.ts'
import { StatusSign } from './file-heading.tsx'
import { LineCounts } from './line-counts.tsx'
import type { ReviewFile } from './review-files.ts'

interface Node {
  path: string
  name: string
  depth: number
  file?: ReviewFile
}

/** `files` are in tree order and all below `prefix`. A folder that holds only another shares its row. */
function nodesOf(files: ReviewFile[], closed: string[], prefix = '', depth = 0): Node[] {
  const folderOf = (path: string, start: number) => path.slice(0, path.indexOf('/', start) + 1)
  const nodes: Node[] = []
  for (let at = 0, file = files[0]; file; file = files[at]) {
    const top = folderOf(file.path, prefix.length)
    const inside = top ? files.filter(({ path }) => path.startsWith(top)) : [file]
    at += inside.length
    if (!top) {
      nodes.push({ path: file.path, name: file.path.slice(prefix.length), depth, file })
      continue
    }
    let path = top
    const holdsAll = (folder: string) => folder && inside.every((other) => other.path.startsWith(folder))
    while (holdsAll(folderOf(file.path, path.length))) path = folderOf(file.path, path.length)
    nodes.push({ path, name: path.slice(prefix.length, -1), depth })
    if (!closed.includes(path)) nodes.push(...nodesOf(inside, closed, path, depth + 1))
  }
  return nodes
}

interface Props {
  files: ReviewFile[]
  current?: string
  isViewed(file: ReviewFile): boolean
  onPick(file: ReviewFile): void
}

export function FileTree({ files, current, isViewed, onPick }: Props) {
  const [closed, setClosed] = useState<string[]>([])
  const nodes = useMemo(() => nodesOf(files, closed), [files, closed])
  const list = useRef<VirtualizerHandle>(null)
  const at = nodes.findIndex(({ path }) => path === current)
  useEffect(() => {
    if (at >= 0) list.current?.scrollToIndex(at, { align: 'nearest' })
  }, [at])
  const toggle = (path: string) =>
    setClosed(closed.includes(path) ? closed.filter((other) => other !== path) : [...closed, path])
  return (
    <div className="min-h-0 flex-1 overflow-y-auto px-2 pb-2">
      <Virtualizer ref={list} data={nodes} itemSize={28}>
        {({ path, name, depth, file }) => (
          <button
            key={path}
            type="button"
            title={visible(path)}
            aria-expanded={file ? undefined : !closed.includes(path)}
            aria-current={path === current || undefined}
            className="flex h-7 w-full items-center gap-1.5 rounded-md pr-2 text-left -outline-offset-2 pointer-coarse:h-11 hover:bg-hover aria-[current]:bg-press"
            style={{ paddingLeft: 6 + depth * 12 }}
            onClick={() => (file ? onPick(file) : toggle(path))}
          >
            {file ? (
              <StatusSign status={file.status} />
            ) : (
              <ChevronRight className={cx('size-3.5 text-faint transition', !closed.includes(path) && 'rotate-90')} />
            )}
            <span
              className={cx(
                'min-w-0 flex-1 truncate',
                !file ? 'text-soft' : isViewed(file) ? 'text-faint' : 'font-medium',
              )}
            >
              {visible(name)}
            </span>
            {file &&
              (isViewed(file) ? <Check className="size-3.5 text-accent" /> : !file.binary && <LineCounts {...file} />)}
          </button>
        )}
      </Virtualizer>
    </div>
  )
}
