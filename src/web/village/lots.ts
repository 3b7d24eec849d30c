/** A piece of land. Streets run in rows on both sides of the green, and columns count outwards from it. */
export interface Lot {
  side: -1 | 1
  row: number
  col: number
  /** How many buddies it has room for. */
  size: number
  /** Null once its project has gone: the land stays, so that its neighbours do not move. */
  projectId: string | null
  spaceId: string | null
}

interface Claim {
  projectId: string
  spaceId: string | null
  buddies: number
}

type Cell = Pick<Lot, 'side' | 'row' | 'col'>

export const adjoins = (a: Cell, b: Cell) =>
  a.side === b.side && Math.abs(a.row - b.row) + Math.abs(a.col - b.col) === 1

const sameCell = (a: Cell, b: Cell) => a.side === b.side && a.row === b.row && a.col === b.col

/** Grows at once and shrinks late, so that one buddy coming and going does not keep moving the fences. */
const sizeFor = (buddies: number, size = 0) => (buddies >= size || buddies * 3 < size ? Math.max(2, buddies) : size)

/** Fills a rectangle of the view's shape before it starts a larger one. */
function remoteness({ row, col }: Cell, tall: boolean) {
  const across = tall ? 200 + col * 1700 : 325 + col * 325
  const down = tall ? row * 400 : Math.abs(row * 400 + 260)
  return Math.max(across, down) + (across + down) / 20
}

function freeCells(lots: Lot[], tall: boolean): Cell[] {
  const cells: Cell[] = []
  for (const side of [-1, 1] as const) {
    const own = lots.filter((lot) => lot.side === side)
    const rows = own.map((lot) => lot.row)
    for (let row = tall ? 0 : Math.min(0, ...rows) - 1; row <= Math.max(-1, ...rows) + 1; row++)
      cells.push({ side, row, col: own.filter((lot) => lot.row === row).length })
  }
  return [...lots.filter((lot) => !lot.projectId), ...cells]
}

/**
 * Gives each claim a lot: the one that it had, or else the nearest free one beside its space's others.
 * Once more than half of the land lies empty, the village is laid out afresh.
 * A tall village has all its rows below the square.
 */
export function assignLots(previous: Lot[], claims: Claim[], tall: boolean): Lot[] {
  let lots = previous.map((lot) => {
    const claim = claims.find(({ projectId, spaceId }) => projectId === lot.projectId && spaceId === lot.spaceId)
    return claim ? { ...lot, size: sizeFor(claim.buddies, lot.size) } : { ...lot, projectId: null, spaceId: null }
  })
  const mixed = new Set(claims.map((claim) => claim.spaceId)).size > 1
  for (const { projectId, spaceId, buddies } of claims) {
    if (lots.some((lot) => lot.projectId === projectId)) continue
    const kin = lots.filter((lot) => mixed && lot.projectId && lot.spaceId === spaceId)
    const cost = (cell: Cell) => remoteness(cell, tall) + (kin.some((lot) => adjoins(lot, cell)) ? 0 : 420)
    const cell = freeCells(lots, tall).reduce((best, next) => (cost(next) < cost(best) ? next : best))
    const size = sizeFor(buddies, lots.find((lot) => sameCell(lot, cell))?.size)
    lots = [...lots.filter((lot) => !sameCell(lot, cell)), { ...cell, size, projectId, spaceId }]
  }
  return lots.length > claims.length * 2 ? assignLots([], claims, tall) : lots
}
