import { ArrowUp } from 'lucide-react'
import type { ComponentProps } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from './button.tsx'

export function SendButton(props: Pick<ComponentProps<typeof IconButton>, 'disabled' | 'busy' | 'onClick'>) {
  return (
    <IconButton
      label={useTranslation().t('composer.send')}
      icon={ArrowUp}
      variant="primary"
      className="disabled:bg-press disabled:text-faint disabled:opacity-100! disabled:shadow-none"
      // The text keeps the focus, and a phone its keyboard.
      onMouseDown={(event) => event.preventDefault()}
      {...props}
    />
  )
}
