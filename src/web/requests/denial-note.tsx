import { useTranslation } from 'react-i18next'
import { Button } from '../ui/button.tsx'
import { inputLook } from '../ui/field.tsx'

interface Props {
  note: string
  onChange(note: string): void
  onCancel(): void
}

/** Stands in place of a request's buttons, so that what is typed can only go with a denial. */
export function DenialNote({ note, onChange, onCancel }: Props) {
  const { t } = useTranslation()
  return (
    <>
      <input
        aria-label={t('request.note')}
        placeholder={t('request.note')}
        className={inputLook}
        value={note}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Escape') return
          event.preventDefault()
          onCancel()
        }}
      />
      <Button type="submit" size="sm" variant="danger">
        {t('request.sendNote')}
      </Button>
      <Button size="sm" onClick={onCancel}>
        {t('cancel')}
      </Button>
    </>
  )
}
