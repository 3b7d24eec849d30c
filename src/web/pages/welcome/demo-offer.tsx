import { Play } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { CommandLine } from '../../ui/copy.tsx'
import { useAction } from '../../ui/hooks.ts'
import { useProblemToast } from '../../ui/toast.tsx'

/** The demo listens on loopback, beside Thorp. */
const isNear = () => location.protocol === 'http:'

export function DemoOffer({ prominent }: { prominent?: boolean }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const demo = useAction(async () => location.assign((await api.system.demo()).url), useProblemToast())
  const button = (
    <Button
      variant={prominent ? 'primary' : 'ghost'}
      size={prominent ? 'md' : 'sm'}
      icon={Play}
      busy={demo.busy}
      onClick={() => demo.run()}
    >
      {t('demo.try')}
    </Button>
  )
  if (!prominent) return isNear() && button
  return (
    <section
      aria-label={t('demo.label')}
      className="flex flex-wrap items-center gap-x-4 gap-y-2.5 rounded-xl border border-accent/25 bg-accent-wash p-3.5"
    >
      <div className="min-w-0 flex-1 basis-56">
        <h2 className="font-semibold text-sm">{t('demo.title')}</h2>
        <p className="text-soft text-xs">{t('demo.text')}</p>
      </div>
      {isNear() ? button : <CommandLine command="thorp demo" />}
    </section>
  )
}
