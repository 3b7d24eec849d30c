import { Upload } from 'lucide-react'
import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'

/** Takes files that are dropped anywhere on its parent, which it covers while they hover. */
export function DropTarget({ onFiles }: { onFiles(files: FileList): void }) {
  const { t } = useTranslation()
  const cover = useRef<HTMLDivElement>(null)
  const [over, setOver] = useState(false)
  const onDrag = useEffectEvent((event: DragEvent, area: HTMLElement) => {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    setOver(event.type === 'dragover' || (event.type === 'dragleave' && area.contains(event.relatedTarget as Node)))
    if (event.type === 'drop') onFiles(event.dataTransfer.files)
  })
  useEffect(() => {
    const area = cover.current?.parentElement
    const listening = new AbortController()
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      area?.addEventListener(type, (event) => onDrag(event, area), { signal: listening.signal })
    return () => listening.abort()
  }, [])
  return (
    <div
      ref={cover}
      hidden={!over}
      className="pointer-events-none absolute inset-2 z-20 flex animate-fade flex-col items-center justify-center gap-2 rounded-xl border-2 border-accent border-dashed bg-surface/90 font-semibold text-accent text-lg"
    >
      <Upload className="size-6" />
      {t('files.drop')}
    </div>
  )
}
