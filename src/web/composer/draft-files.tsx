import { CircleAlert, FileText, RotateCw, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { limits } from '../../protocol/limits.ts'
import { Picture } from '../files/attachments.tsx'
import { isPicture } from '../files/use-picture.ts'
import type { DraftFile } from '../state/draft-files.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { ProblemText } from '../ui/problem.tsx'

function Chip({ file, onRemove }: { file: DraftFile; onRemove(): void }) {
  const { name, progress, attachment, problem, retry } = file
  const { t } = useTranslation()
  const format = useFormat()
  return (
    <li
      tabIndex={-1}
      className={cx(
        'flex max-w-full items-center gap-2 rounded-lg border p-1 outline-none',
        problem ? 'border-danger/30 bg-danger-wash max-sm:pl-2.5' : 'w-[calc(50%-0.1875rem)] bg-sunken sm:w-52',
      )}
    >
      <span
        className={cx(
          'grid size-9 shrink-0 place-items-center overflow-hidden rounded-md',
          problem ? 'max-sm:hidden' : 'bg-sky/12 text-sky',
        )}
      >
        {problem ? (
          <CircleAlert className="text-danger" />
        ) : attachment && isPicture(attachment) ? (
          <Picture attachment={attachment} className="size-9 object-cover" />
        ) : (
          <FileText />
        )}
      </span>
      <div className="min-w-0 flex-1 text-xs">
        <p className="truncate font-medium">{name}</p>
        {problem ? (
          <div role="alert" className="text-danger">
            <ProblemText problem={problem} />
          </div>
        ) : attachment ? (
          <p className="text-faint">{format.bytes(attachment.size)}</p>
        ) : (
          <div
            role="progressbar"
            aria-label={t('files.uploading', { name })}
            aria-valuenow={Math.round(progress * 100)}
            className="my-1.75 h-1 overflow-hidden rounded-full bg-press"
          >
            <div className="h-full bg-accent transition-[width]" style={{ width: `${progress * 100}%` }} />
          </div>
        )}
      </div>
      {retry && (
        <Button
          size="sm"
          icon={RotateCw}
          onClick={({ currentTarget }) => {
            keepFocusNear(currentTarget)
            retry()
          }}
        >
          <span className="max-sm:sr-only">{t('retry')}</span>
        </Button>
      )}
      <IconButton label={t('files.remove', { name })} icon={X} className="[&_.lucide]:size-3.5" onClick={onRemove} />
    </li>
  )
}

export function DraftFiles({ files, onRemove }: { files: DraftFile[]; onRemove(key: string): void }) {
  const { t } = useTranslation()
  const excess = files.length - limits.attachments
  return (
    <div className="px-2.5 pt-1.5 pb-2">
      <ul aria-label={t('files.attached')} className="flex max-h-[22dvh] flex-wrap gap-1.5 overflow-y-auto">
        {files.map((file) => (
          <Chip key={file.key} file={file} onRemove={() => onRemove(file.key)} />
        ))}
      </ul>
      {excess > 0 && (
        <p role="alert" className="mt-2 px-1 text-danger text-xs">
          {t('files.tooMany', { most: limits.attachments, excess })}
        </p>
      )}
    </div>
  )
}
