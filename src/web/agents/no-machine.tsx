import { Laptop } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { JoinSteps } from '../account/join-steps.tsx'
import { useMyHosts } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { CommandLine } from '../ui/copy.tsx'
import { ProblemNote } from '../ui/problem.tsx'

/** Why someone with no connected machine cannot start an agent, and how to fix that. */
export function NoMachine() {
  const { t } = useTranslation()
  const [offline] = useMyHosts()
  const [connecting, setConnecting] = useState(false)
  if (offline && !connecting) {
    return (
      <ProblemNote problem={offline.problem ?? { code: 'hostOffline', params: { name: offline.name } }}>
        <CommandLine command="thorp" />
      </ProblemNote>
    )
  }
  return (
    <div className="space-y-4 rounded-xl border bg-raised p-4 text-sm shadow-card">
      <div>
        <h3 className="font-semibold">{t('machines.neededTitle')}</h3>
        <p className="mt-0.5 text-soft">{t('machines.neededText')}</p>
      </div>
      {connecting ? (
        <JoinSteps />
      ) : (
        <Button variant="primary" icon={Laptop} onClick={() => setConnecting(true)}>
          {t('machines.connect')}
        </Button>
      )}
    </div>
  )
}
