import { useTranslation } from 'react-i18next'
import { useLive, useWorkspace } from '../state/context.ts'
import { useNaming } from '../ui/use-naming.tsx'

/** Asks for the reader's new name. */
export function useRename() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const current = useLive(({ me }) => me.name)
  const askName = useNaming()
  return () => askName({ title: t('person.rename'), current, save: (name) => api.people.rename({ name }) })
}
