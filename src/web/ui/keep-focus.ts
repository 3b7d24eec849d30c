/** The buttons are about to go. The focus moves to the enclosing item, never to another request's button. */
export const keepFocusNear = (element: Element | null) =>
  element?.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true })
