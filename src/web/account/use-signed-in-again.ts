import type { Person } from '../../protocol/model.ts'
import { useLive } from '../state/context.ts'
import { useFormat } from '../ui/format.ts'

/** Whose link last signed a person in again, and when, as values for a text. */
export function useSignedInAgain({ signedInAgain }: Person) {
  const format = useFormat()
  const by = useLive(({ people }) => people.find(({ id }) => id === signedInAgain?.by)?.name ?? '')
  return signedInAgain && { by, time: format.dayAndTime(signedInAgain.at) }
}
