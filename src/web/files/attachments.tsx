import { Download, FileText, ImageOff } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Attachment } from '../../protocol/model.ts'
import { lazily } from '../ui/boundary.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { useOverlay } from '../ui/overlay.tsx'
import { Spinner } from '../ui/status.tsx'
import { visible } from '../ui/visible.ts'
import { isPicture, useDownload, usePicture } from './use-picture.ts'

const Viewer = lazily(async () => (await import('./viewer.tsx')).Viewer)

/** `className` must fix its height, so that nothing moves when the picture arrives. */
export function Picture({ attachment, className }: { attachment: Attachment; className: string }) {
  const { src, problem } = usePicture(attachment)
  const [broken, setBroken] = useState(false)
  if (src && !broken)
    return (
      <img src={src} alt={attachment.name} className={cx('animate-fade', className)} onError={() => setBroken(true)} />
    )
  return (
    <span className={cx('grid aspect-4/3 place-items-center text-faint', className)}>
      {(problem || broken) && <ImageOff />}
    </span>
  )
}

function FileCard({ attachment }: { attachment: Attachment }) {
  const { t } = useTranslation()
  const format = useFormat()
  const download = useDownload(attachment)
  const name = visible(attachment.name)
  return (
    <button
      type="button"
      aria-label={t('files.download', { name })}
      className="flex w-64 max-w-full items-center gap-2.5 rounded-xl border border-line-strong bg-raised p-2 pr-3 text-left shadow-card hover:bg-sunken"
      onClick={() => download.run()}
    >
      <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-sky/12 text-sky">
        <FileText className="size-4.5" />
      </span>
      <span className="min-w-0 flex-1">
        <span className="block truncate font-semibold text-sm leading-4.5">{name}</span>
        <span className="block text-faint text-xs">{format.bytes(attachment.size)}</span>
      </span>
      {download.busy ? <Spinner /> : <Download className="text-faint" />}
    </button>
  )
}

export function Attachments({ attachments }: { attachments: Attachment[] }) {
  const { t } = useTranslation()
  const show = useOverlay()
  const pictures = attachments.filter(isPicture)
  const rowLook = 'my-1.5 flex flex-wrap gap-2 empty:hidden'
  return (
    <>
      <div className={rowLook}>
        {pictures.map((picture, index) => (
          <button
            key={picture.id}
            type="button"
            aria-label={t('files.view', { name: picture.name })}
            className="max-w-[min(30rem,100%)] cursor-zoom-in overflow-hidden rounded-xl border border-line-strong bg-sunken"
            onClick={() => show((close) => <Viewer pictures={pictures} first={index} onClose={close} />)}
          >
            <Picture
              attachment={picture}
              className={pictures.length > 1 ? 'size-28 object-cover sm:size-36' : 'h-52 min-w-24 object-scale-down'}
            />
          </button>
        ))}
      </div>
      <div className={rowLook}>
        {attachments.map(
          (attachment) => !isPicture(attachment) && <FileCard key={attachment.id} attachment={attachment} />,
        )}
      </div>
    </>
  )
}
