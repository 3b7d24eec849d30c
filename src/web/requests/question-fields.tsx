import { useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Question } from '../../protocol/session-events.ts'
import { Choice } from '../ui/choice.tsx'
import { inputLook } from '../ui/field.tsx'
import { visible } from '../ui/visible.ts'

export interface Reply {
  labels: string[]
  text: string
}

export const answersOf = (reply?: Reply) => [...(reply?.labels ?? []), reply?.text.trim() ?? ''].filter(Boolean)

interface Props {
  question: Question
  reply: Reply | undefined
  /** Whether a person may write an answer of their own. */
  takesWords: boolean
  disabled: boolean
  onChange(reply: Reply): void
}

/** Where one answer is wanted, an option and free text each replace the other. */
export function QuestionFields({ question, reply = { labels: [], text: '' }, takesWords, disabled, onChange }: Props) {
  const { t } = useTranslation()
  const name = useId()
  const { multiple, options } = question
  const toggled = (label: string) =>
    reply.labels.includes(label) ? reply.labels.filter((other) => other !== label) : [...reply.labels, label]
  const own = t(options.length > 0 ? 'request.other' : 'request.yourAnswer')
  return (
    <fieldset disabled={disabled} className="min-w-0 space-y-1.5">
      <legend className="wrap-anywhere mb-2 whitespace-pre-wrap font-semibold text-sm">{visible(question.text)}</legend>
      {options.map(({ label, description }) => (
        <Choice
          key={label}
          name={name}
          type={multiple ? 'checkbox' : 'radio'}
          title={visible(label)}
          hint={description && visible(description)}
          checked={reply.labels.includes(label)}
          onChange={() => onChange(multiple ? { ...reply, labels: toggled(label) } : { labels: [label], text: '' })}
        />
      ))}
      {takesWords && (
        <input
          aria-label={own}
          placeholder={own}
          className={inputLook}
          value={reply.text}
          onChange={({ target }) => onChange({ labels: multiple ? reply.labels : [], text: target.value })}
        />
      )}
    </fieldset>
  )
}
