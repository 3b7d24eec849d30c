import type { MouseEvent } from 'react'

/** A handler that passes over the second half of a double click, by when another item may have taken this one's place. */
export const firstClick = (act: (button: Element) => unknown) => (click: MouseEvent) => {
  if (click.detail < 2) act(click.currentTarget)
}
