import type { VapidKeys } from 'web-push'
import type { Store } from '../store/store.ts'

const NAME = 'vapid'

/** The pair by which push services know this workspace. It is made when it is first needed. */
export async function vapidKeys(store: Store): Promise<VapidKeys> {
  const saved = await store.db.selectFrom('settings').select('value').where('name', '=', NAME).executeTakeFirst()
  if (saved) return JSON.parse(saved.value)
  const { generateVAPIDKeys } = await import('web-push')
  await store.write(({ db }) =>
    db
      .insertInto('settings')
      .values({ name: NAME, value: JSON.stringify(generateVAPIDKeys()) })
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  )
  return vapidKeys(store)
}
