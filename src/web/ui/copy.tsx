import { Check, Copy } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from './button.tsx'
import { useAction } from './hooks.ts'
import { useProblemToast } from './toast.tsx'

export function CopyButton({ text, label }: { text: string; label: string }) {
  const { t } = useTranslation()
  const [copied, setCopied] = useState(false)
  const toast = useProblemToast()
  const copy = useAction(() => navigator.clipboard.writeText(text).then(() => setCopied(true)), toast)
  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(() => setCopied(false), 1500)
    return () => clearTimeout(timer)
  }, [copied])
  return (
    <IconButton
      label={copied ? t('copied') : label}
      icon={copied ? Check : Copy}
      className="[&_.lucide]:size-3.5"
      onClick={() => copy.run()}
    />
  )
}

/** A command for the person to run in their own terminal. */
export function CommandLine({ command }: { command: string }) {
  const { t } = useTranslation()
  return (
    <div className="flex items-center gap-2 rounded-lg border bg-sunken py-0.5 pr-0.5 pl-3 text-left">
      <code className="wrap-anywhere min-w-0 flex-1 py-1 text-ink text-xs before:mr-2 before:text-faint before:content-['$']">
        {command}
      </code>
      <CopyButton text={command} label={t('copyCommand')} />
    </div>
  )
}
