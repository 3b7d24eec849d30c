import type { Place } from '../../protocol/social.ts'
import type { Db, Tx } from '../store/store.ts'
import { placeOf, scopeOf } from './places.ts'

export const listMutes = async (db: Db, personId: string): Promise<Place[]> =>
  (await db.selectFrom('mutes').selectAll().where('personId', '=', personId).orderBy('scope').execute()).map(placeOf)

export async function setMuted({ db, emit }: Tx, personId: string, place: Place, muted: boolean): Promise<void> {
  const scope = scopeOf(place)
  await db.deleteFrom('mutes').where('personId', '=', personId).where('scope', '=', scope).execute()
  if (muted) await db.insertInto('mutes').values({ personId, channelId: place.channelId, scope }).execute()
  emit({ type: 'mute', personId, place, muted })
}
