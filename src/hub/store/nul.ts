// PostgreSQL refuses a NUL in text, and the SQLite driver cuts the text off there. So NUL and \x01 are stored as
// \x01\x01 and \x01\x02, which keeps their order.

export const toStored = (value: unknown): unknown =>
  typeof value === 'string' ? value.replaceAll('\x01', '\x01\x02').replaceAll('\0', '\x01\x01') : value

export function fromStored<Row extends Record<string, unknown>>(row: Row): Row {
  for (const column in row) {
    const value = row[column]
    if (typeof value === 'string' && value.includes('\x01'))
      Object.assign(row, { [column]: value.replaceAll('\x01\x01', '\0').replaceAll('\x01\x02', '\x01') })
  }
  return row
}
