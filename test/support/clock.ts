/** A clock that runs as the real one does, and that a test can move forward. */
export function controlledClock() {
  let ahead = 0
  const timers = new Set()
  const now = () => Date.now() + ahead
  return {
    now,
    after(ms, callback) {
      const cancel = () => timers.delete(timer) && clearTimeout(timeout)
      const timer = { due: now() + ms, fire: () => cancel() !== false && callback() }
      const timeout = setTimeout(timer.fire, ms).unref()
      timers.add(timer)
      return cancel
    },
    advance(minutes) {
      ahead += minutes * 60_000
      for (const { due, fire } of [...timers]) if (due <= now()) fire()
    },
  }
}
