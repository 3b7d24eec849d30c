import { useTranslation } from 'react-i18next'
import { CommandLine } from '../ui/copy.tsx'
import { OwnLink } from './link-command.tsx'

export function JoinSteps() {
  const { t } = useTranslation()
  const steps = [
    ['join', <OwnLink key="link" command />],
    ['allow', <CommandLine key="allow" command="thorp host allow --repo CHANNEL=DIR" />],
    ['start', <CommandLine key="start" command="thorp" />],
  ] as const
  return (
    <ol className="list-decimal space-y-4 pl-5 text-sm marker:text-faint">
      {steps.map(([step, command]) => (
        <li key={step} className="space-y-2 pl-1">
          <p className="text-soft">{t(`machines.steps.${step}`)}</p>
          {command}
        </li>
      ))}
    </ol>
  )
}
