import { useEffect, useState } from 'react'
import type { Attachment } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { useAction } from '../ui/hooks.ts'
import { useQuery } from '../ui/query.ts'
import { useProblemToast } from '../ui/toast.tsx'

/** Types that cannot hold a script. A blob has the page's origin, so no other is ever shown. */
export const isPicture = ({ type }: Attachment) => /^image\/(png|jpeg|gif|webp)$/.test(type)

/** Rows that fly past in a scroll fetch nothing. */
const PASSING_MS = 60

/** An address for a picture, good while the component is mounted. */
export function usePicture(attachment: Attachment) {
  const { files } = useWorkspace()
  const { id, size } = attachment
  const { value: blob, problem } = useQuery(() => files.read({ id, size }), [id, size], PASSING_MS)
  const [src, setSrc] = useState<string>()
  useEffect(() => {
    if (!blob) return
    const url = URL.createObjectURL(blob)
    setSrc(url)
    return () => URL.revokeObjectURL(url)
  }, [blob])
  return { src: blob && src, problem }
}

/** Long enough for any browser to have begun saving. */
const SAVE_MS = 60_000

export function useDownload(attachment: Attachment) {
  const { files } = useWorkspace()
  return useAction(async () => {
    const href = URL.createObjectURL(await files.read(attachment))
    Object.assign(document.createElement('a'), { href, download: attachment.name }).click()
    setTimeout(() => URL.revokeObjectURL(href), SAVE_MS)
  }, useProblemToast())
}
