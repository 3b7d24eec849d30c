/**
 * Keys pressed during IME composition belong to the IME, so no handler on the page hears them.
 * Safari ends the composition before its last keydown, which only the key code gives away.
 */
export function shieldComposition() {
  const shield = (event: KeyboardEvent) => {
    if (event.isComposing || event.keyCode === 229) event.stopImmediatePropagation()
  }
  addEventListener('keydown', shield, { capture: true })
}
