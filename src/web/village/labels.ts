import { around, overlaps, type Rect, type Size } from './geometry.ts'

interface Wish {
  /** What it names, in the view. It goes below, or else above. */
  body: Rect
  /** Its forms, from the barest to the fullest. */
  forms: Size[]
  /** It gets each form a round earlier than the others do, and its barest may cover a buddy. */
  urgent: boolean
}

interface Placed extends Rect {
  form: number
}

const GAP = 2
const CELL = 96

/** Finds overlaps without comparing everything with everything. */
function createBoard(rects: Rect[]) {
  const cells = new Map<number, Rect[]>()
  function cellsOf({ x, y, w, h }: Rect) {
    const found = []
    for (let col = Math.floor(x / CELL); col * CELL <= x + w; col++) {
      for (let row = Math.floor(y / CELL); row * CELL <= y + h; row++) {
        const cell = cells.get(col * 1024 + row) ?? []
        cells.set(col * 1024 + row, cell)
        found.push(cell)
      }
    }
    return found
  }
  function add(rect: Rect) {
    for (const cell of cellsOf(rect)) cell.push(rect)
  }
  rects.forEach(add)
  const hits = (rect: Rect, except?: Rect) =>
    cellsOf(rect).some((cell) => cell.some((other) => other !== except && overlaps(rect, other)))
  return { add, hits }
}

/**
 * Places labels in the order given, clear of each other and of `taken`. All get their barest form before any gets a
 * fuller one, so tasks are the first to go in a crowd, and then the names at the end of the list.
 */
export function placeLabels(wishes: Wish[], view: Size, taken: Rect[], bodies: Rect[]): (Placed | undefined)[] {
  const labels = createBoard(taken)
  const crowd = createBoard(bodies)
  const placed: (Placed | undefined)[] = wishes.map(() => undefined)

  for (let round = 0; wishes.some((wish) => wish.forms.length >= round); round++) {
    wishes.forEach(({ body, forms, urgent }, i) => {
      const form = urgent ? round : round - 1
      const [size, old] = [forms[form], placed[i]]
      if (!size || (form > 0 && !old)) return
      const x = body.x + (body.w - size.w) / 2
      const slack = Math.max(0, size.w / 2 - 16)
      const options = [body.y + body.h + GAP, body.y - size.h - GAP]
        .flatMap((y) =>
          [0, -0.4, 0.4, -0.8, 0.8].map((shift) => ({ x: x + shift * slack, y, w: size.w, h: size.h, form })),
        )
        .filter((rect) => rect.x >= 0 && rect.y >= 0 && rect.x + rect.w <= view.w && rect.y + rect.h <= view.h)
      const free = (rect: Rect) => !labels.hits(around(rect, GAP), old)
      const best =
        options.find((rect) => free(rect) && !crowd.hits(rect)) ?? (urgent && !old ? options.find(free) : undefined)
      if (!best) return
      // Moving the old one away frees its place in every cell that lists it.
      if (old) old.x = Number.NEGATIVE_INFINITY
      labels.add(best)
      placed[i] = best
    })
  }
  return placed
}
