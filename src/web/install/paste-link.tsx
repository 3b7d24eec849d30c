import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Button } from '../ui/button.tsx'
import { TextField, verbatim } from '../ui/field.tsx'

/** Signs in an installed app, which has no address bar, and in which an iPhone does not open links. */
export function PasteLink() {
  const { t } = useTranslation()
  const [link, setLink] = useState('')
  const [wrong, setWrong] = useState(false)
  function signIn() {
    const hash = /#signin=[\w-]+/.exec(link)?.[0]
    setWrong(!hash)
    if (hash) location.hash = hash
  }
  return (
    <form action={signIn} className="w-60 space-y-2 text-left">
      <TextField
        label={t('pasteLink.label')}
        error={wrong && t('pasteLink.wrong')}
        value={link}
        onChange={({ target }) => setLink(target.value)}
        {...verbatim}
      />
      <Button type="submit" className="w-full" disabled={!link}>
        {t('pasteLink.submit')}
      </Button>
    </form>
  )
}
