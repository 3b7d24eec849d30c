import { ArrowUpRight } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useHost } from '../state/context.ts'
import { CopyButton } from '../ui/copy.tsx'
import { FieldGroup } from '../ui/field.tsx'
import { Sheet } from '../ui/sheet.tsx'

/** By the scheme of the address that opens a folder in it. */
const EDITORS = { vscode: 'VS Code', cursor: 'Cursor', zed: 'Zed' }

interface Props {
  folder: string
  hostId: string | undefined
  onClose(): void
}

/** A task's folder, with links that open it in an editor on the reader's own computer. */
export function EditorSheet({ folder, hostId, onClose }: Props) {
  const { t } = useTranslation()
  const machine = useHost(hostId)?.name ?? ''
  const path = folder.split('/').map(encodeURIComponent).join('/')
  return (
    <Sheet shape="small" title={t('takeover.editor')} onClose={onClose}>
      <div className="space-y-4 overflow-y-auto p-5">
        <FieldGroup label={t('takeover.folder', { machine })}>
          <div className="flex items-center gap-2 rounded-lg border bg-sunken py-0.5 pr-0.5 pl-3">
            <code className="wrap-anywhere min-w-0 flex-1 py-1 text-xs">{folder}</code>
            <CopyButton text={folder} label={t('takeover.copyFolder')} />
          </div>
          <div className="flex gap-2">
            {Object.entries(EDITORS).map(([scheme, name]) => (
              <a
                key={scheme}
                href={`${scheme}://file${path}`}
                className="flex h-9 flex-1 items-center justify-center gap-1 rounded-lg border border-line-strong bg-raised font-medium text-sm shadow-card hover:bg-hover"
              >
                {name}
                <ArrowUpRight className="size-3.5 text-faint" />
              </a>
            ))}
          </div>
        </FieldGroup>
        <p className="text-sm text-soft">{t('takeover.editorText')}</p>
      </div>
    </Sheet>
  )
}
