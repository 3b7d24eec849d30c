/** A clock that runs as the real one does, and that a test can move forward. */
export function controlledClock() {
  let ahead = 0
  const timers = new Set()
  const now = () => Date.now() + ahead
  function jump(minutes) {
    ahead += minutes * 60_000
    for (const { due, fire } of [...timers]) if (due <= now()) fire()
  }
  return {
    now,
    after(ms, callback) {
      const cancel = () => timers.delete(timer) && clearTimeout(timeout)
      const timer = { due: now() + ms, fire: () => cancel() !== false && callback() }
      const timeout = setTimeout(timer.fire, ms).unref()
      timers.add(timer)
      return cancel
    },
    /** Time passes with the machine awake. */
    advance(minutes) {
      for (let minute = 0; minute < minutes; minute++) jump(1)
    },
    sleep: jump,
  }
}
