import { Laptop } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useMyHosts } from '../state/context.ts'
import { Choice } from '../ui/choice.tsx'
import { FieldGroup } from '../ui/field.tsx'

/** One of the person's connected machines: by default the first. If it goes away, no other silently takes its place. */
export function useHostChoice(initial?: string) {
  const [picked, pick] = useState<string>()
  const hosts = useMyHosts().filter(({ id, connected }) => connected || id === picked)
  const host = hosts.find(({ id }) => id === (picked ?? initial)) ?? hosts[0]
  if (host && host.id !== picked) pick(host.id)
  return { hosts, pick, host }
}

/** Shows only to someone who has a choice. */
export function HostField({ choice: { hosts, host, pick } }: { choice: ReturnType<typeof useHostChoice> }) {
  const { t } = useTranslation()
  if (hosts.length < 2) return null
  return (
    <FieldGroup label={t('machines.one')}>
      <div className="grid gap-2 sm:grid-cols-2">
        {hosts.map(({ id, name }) => (
          <Choice
            key={id}
            name="host"
            title={name}
            art={<Laptop className="text-faint" />}
            checked={id === host?.id}
            onChange={() => pick(id)}
          />
        ))}
      </div>
    </FieldGroup>
  )
}
