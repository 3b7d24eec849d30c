import { ArrowRight } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLive } from '../state/context.ts'
import { cx } from '../ui/cx.ts'

const chipLook = 'truncate rounded-[5px] px-1.5 font-medium'

/** The agents that an agent's post wakes, and the people whom it notifies. */
export function Addressees({ handles, personIds }: { handles: string[]; personIds: string[] }) {
  const { t } = useTranslation()
  const myId = useLive(({ me }) => me.id)
  const people = useLive((state) => state.people.filter(({ id }) => personIds.includes(id)))
  return (
    <ul aria-label={t('exchange.to')} className="my-0.5 flex flex-wrap items-center gap-1 text-xs leading-5">
      <li aria-hidden title={t('exchange.to')}>
        <ArrowRight className="size-3.5 text-faint" />
      </li>
      {handles.map((handle) => (
        <li key={handle} className={cx(chipLook, 'bg-accent-wash text-accent')}>
          @{handle}
        </li>
      ))}
      {people.map(({ id, name }) => (
        <li key={id} className={cx(chipLook, id === myId ? 'bg-wait-fill text-on-wait' : 'bg-sky/12 text-sky')}>
          {name}
        </li>
      ))}
    </ul>
  )
}
