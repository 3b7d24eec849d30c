import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { defaultToolPolicies, settableTools, type ToolPolicies, toolPolicies } from '../../protocol/tool-policy.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { Segmented } from '../ui/segmented.tsx'

export function ToolFields({ tools, onChange }: { tools: ToolPolicies; onChange(tools: ToolPolicies): void }) {
  const { t } = useTranslation()
  const [used] = useState(settableTools.some((tool) => tools[tool] !== defaultToolPolicies[tool]))
  const options = toolPolicies.map((value) => ({ value, label: t(`tools.policy.${value}`) }))
  return (
    <Disclosure label={t('tools.label')} open={used}>
      <div>
        <ul className="divide-y rounded-[10px] border border-line-strong bg-raised shadow-card">
          {settableTools.map((tool) => (
            <li key={tool} className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1.5 py-2 pr-2 pl-3">
              <span className="font-medium text-sm max-sm:w-full">{t(`tools.name.${tool}`)}</span>
              <Segmented
                label={t(`tools.name.${tool}`)}
                options={options}
                value={tools[tool]}
                onChange={(policy) => onChange({ ...tools, [tool]: policy })}
              />
            </li>
          ))}
        </ul>
        <p className="mt-2 text-faint text-xs">{t('tools.hint')}</p>
      </div>
    </Disclosure>
  )
}
