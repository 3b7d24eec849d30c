import { useTranslation } from 'react-i18next'
import { useWorkspace } from '../state/context.ts'
import { CommandLine, CopyButton } from '../ui/copy.tsx'
import { Note, ProblemNote } from '../ui/problem.tsx'
import { useQuery } from '../ui/query.ts'
import { Spinner } from '../ui/status.tsx'

export function Secret({ text, label }: { text: string; label: string }) {
  return (
    <div className="flex items-center gap-2 rounded-lg border bg-sunken py-0.5 pr-0.5 pl-3">
      <code className="min-w-0 flex-1 select-all break-all py-1.5 text-ink text-xs">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  )
}

/** A hub that others can reach has an https address. */
export function LinkView({ url, command }: { url: string; command?: boolean }) {
  const { t } = useTranslation()
  return (
    <>
      {command ? <CommandLine command={`thorp join '${url}'`} /> : <Secret text={url} label={t('message.copyLink')} />}
      {url.startsWith('http:') && <Note tone="wait">{t('settings.nearLink')}</Note>}
    </>
  )
}

/** A new link that signs the reader in, made when this is shown. With `command`, as the command that joins a machine. */
export function OwnLink({ command }: { command?: boolean }) {
  const { api } = useWorkspace()
  const { value, problem } = useQuery(() => api.auth.link({}), [])
  if (problem) return <ProblemNote problem={problem} />
  return value ? <LinkView url={value.url} command={command} /> : <Spinner className="text-faint" />
}
