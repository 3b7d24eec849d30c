import { existsSync, renameSync, statSync } from 'node:fs'
import { DatabaseSync } from '@photostructure/sqlite'

/** The driver gives SQLite's error code only with some errors, but its message with all. */
export const tellsOfDamage = (error: unknown): boolean =>
  /disk image is malformed|malformed database schema|is not a database|unsupported file format|fts5: corrupt|vtable constructor failed/.test(
    String(error),
  )

/** SQLite would take such a file for a new database, and throw its log away. */
export const isEmptied = (file: string): boolean => statSync(file, { throwIfNoEntry: false })?.size === 0

/** Reads all of a SQLite file, and changes nothing in it. */
export function isDamaged(file: string): boolean {
  if (!existsSync(file)) return false
  if (isEmptied(file)) return true
  const database = new DatabaseSync(file, { readOnly: true, timeout: 5000 })
  try {
    return database.prepare('pragma integrity_check(1)').get().integrity_check !== 'ok'
  } catch (error) {
    if (tellsOfDamage(error)) return true
    throw error
  } finally {
    database.close()
  }
}

/** Renames a SQLite file together with its log, and gives the new name. */
export function setAside(file: string): string {
  const aside = `${file}.damaged-${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}`
  for (const end of ['-shm', '-wal', '']) if (existsSync(file + end)) renameSync(file + end, aside + end)
  return aside
}
