/** A number from 0 up to 1 that depends only on the whole numbers given. */
export function chance(a: number, b = 0, c = 0): number {
  let hash = Math.imul(a + 0x9e37, 0x85ebca6b) ^ Math.imul(b + 0x79b9, 0xc2b2ae35) ^ Math.imul(c + 0x7f4a, 0x27d4eb2f)
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d)
  hash = Math.imul(hash ^ (hash >>> 12), 0x297a2d39)
  return ((hash ^ (hash >>> 15)) >>> 0) / 2 ** 32
}

/** The item at a whole number, going round. Neighbouring seeds never get the same one. */
export const nth = <Item>(items: readonly [Item, ...Item[]], index: number): Item =>
  items[Math.abs(Math.floor(index)) % items.length] ?? items[0]

/** Like `chance`, but changing smoothly over about one unit. */
export function noise(x: number, y: number, salt: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)]
  const row = (at: number) => chance(left, at, salt) * (1 - x + left) + chance(left + 1, at, salt) * (x - left)
  return row(top) * (1 - y + top) + row(top + 1) * (y - top)
}
