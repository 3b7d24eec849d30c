import { ChevronLeft, ChevronRight, Download } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Attachment } from '../../protocol/model.ts'
import { IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { Loading } from '../ui/empty.tsx'
import { useFormat } from '../ui/format.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Sheet } from '../ui/sheet.tsx'
import { useDownload, usePicture } from './use-picture.ts'

/** A message's pictures, one at a time. A click switches between fitting the window and full size. */
export function Viewer({ pictures, first, onClose }: { pictures: Attachment[]; first: number; onClose(): void }) {
  const { t } = useTranslation()
  const format = useFormat()
  const [index, setIndex] = useState(first)
  const [zoomed, setZoomed] = useState(false)
  const picture = pictures[index] as Attachment
  const { src, problem } = usePicture(picture)
  const download = useDownload(picture)
  const step = (by: number) => setIndex((index + by + pictures.length) % pictures.length)
  const several = pictures.length > 1
  return (
    <Sheet
      shape="full"
      title={picture.name}
      subtitle={[
        several && t('files.position', { index: index + 1, total: pictures.length }),
        format.bytes(picture.size),
      ]
        .filter(Boolean)
        .join(' · ')}
      actions={
        <>
          {several && <IconButton label={t('files.previous')} icon={ChevronLeft} onClick={() => step(-1)} />}
          {several && <IconButton label={t('files.next')} icon={ChevronRight} onClick={() => step(1)} />}
          <IconButton
            label={t('files.download', { name: picture.name })}
            icon={Download}
            onClick={() => download.run()}
          />
        </>
      }
      onKeyDown={({ key }) => step(key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0)}
      onClose={onClose}
    >
      <div className="flex min-h-0 flex-1 overflow-auto bg-sunken p-3">
        {src ? (
          <button
            type="button"
            aria-label={t('files.zoom')}
            aria-pressed={zoomed}
            className={cx('flex', zoomed ? 'm-auto shrink-0 cursor-zoom-out' : 'size-full cursor-zoom-in')}
            onClick={() => setZoomed(!zoomed)}
          >
            <img src={src} alt={picture.name} className={zoomed ? 'max-w-none' : 'size-full object-scale-down'} />
          </button>
        ) : problem ? (
          <div className="m-auto">
            <ProblemNote problem={problem} />
          </div>
        ) : (
          <Loading />
        )}
      </div>
    </Sheet>
  )
}
