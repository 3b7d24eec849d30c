import { useTranslation } from 'react-i18next'
import { FolderField } from '../folders/folder-field.tsx'
import { useHostChoice } from '../folders/host-field.tsx'
import { useAction } from '../ui/hooks.ts'
import { FormSheet } from '../ui/sheet.tsx'
import { useSessionFolder } from './use-session-folder.ts'

interface Props {
  /** The folder that the session had. */
  gone: string
  hostId?: string
  projectPath?: string
  resume(folder: string): Promise<void>
  onClose(): void
}

/** Asks where to go on with a session whose folder is gone. */
export function ResumeSheet({ gone, hostId, projectPath, resume, onClose }: Props) {
  const { t } = useTranslation()
  const folder = useSessionFolder(projectPath ?? null, useHostChoice(hostId).host?.id)
  const action = useAction(async () => {
    if (folder.path) await resume(folder.path).then(onClose)
  })
  return (
    <FormSheet
      title={t('session.elsewhere')}
      submit={t('session.resume')}
      ready={Boolean(folder.path)}
      action={action}
      onClose={onClose}
    >
      <p className="wrap-anywhere text-sm text-soft">{t('session.elsewhereText', { folder: gone })}</p>
      <FolderField folder={folder} label={t('session.folder')} hint={t('session.folderHint')} />
    </FormSheet>
  )
}
