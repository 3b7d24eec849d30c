import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { TextArea, verbatim } from '../ui/field.tsx'

const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)

export function useSandboxLists({ allowedHosts, readFolders }: Channel) {
  const [texts, setTexts] = useState({ allowedHosts: allowedHosts.join('\n'), readFolders: readFolders.join('\n') })
  const values = { allowedHosts: linesOf(texts.allowedHosts), readFolders: linesOf(texts.readFolders) }
  return { texts, setTexts, values, used: allowedHosts.length + readFolders.length > 0 }
}

/** What a channel adds to its agents' sandbox. */
export function SandboxFields({ lists: { texts, setTexts, used } }: { lists: ReturnType<typeof useSandboxLists> }) {
  const { t } = useTranslation()
  return (
    <Disclosure label={t('sandbox.label')} open={used}>
      {(['allowedHosts', 'readFolders'] as const).map((list) => (
        <TextArea
          {...verbatim}
          key={list}
          label={t(`sandbox.${list}.label`)}
          hint={t(`sandbox.${list}.hint`)}
          value={texts[list]}
          onChange={({ target }) => setTexts({ ...texts, [list]: target.value })}
        />
      ))}
    </Disclosure>
  )
}
