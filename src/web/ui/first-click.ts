import type { MouseEvent } from 'react'

/**
 * A handler that ignores the second click of a double click, by which time another item may have taken this one's
 * place.
 */
export const firstClick = (act: (button: Element) => unknown) => (click: MouseEvent) => {
  if (click.detail < 2) act(click.currentTarget)
}
