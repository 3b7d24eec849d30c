export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

/**
 * Takes samples of each measure in turn, so that a noisy moment hits all of them alike, and gives their medians.
 * The measures in `warmUp` run once before that, uncounted.
 */
export async function sample(measures, count, warmUp = Object.values(measures)) {
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]))
  for (const measure of warmUp) await measure()
  for (let round = 0; round < count; round++) {
    for (const [name, measure] of Object.entries(measures)) samples[name].push(await measure())
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]))
}

export const timed = (work) => async () => {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export const counted = (count) => count.toLocaleString('en')

export const figure = (value, unit) =>
  `${value.toLocaleString('en', { maximumFractionDigits: value < 1 ? 2 : value < 10 ? 1 : 0 })} ${unit}`.trim()

export const verdict = (target, met) => `${target}, ${met ? 'met' : 'missed'}`

export const printCells = (cells) => console.log(`| ${cells.join(' | ')} |`)

export function printHeading(names = ['Measure', 'Thorp', 'Baseline', 'Ratio', 'Target']) {
  console.log()
  printCells(names)
  printCells(names.map(() => '---'))
}

/** `target` is the largest ratio that meets it. */
export function printRow(measure, value, [baseline, baselineValue], target = 0, unit = 'ms') {
  const ratio = value / baselineValue
  const outcome = target ? verdict(Number(target.toFixed(3)), ratio <= target) : ''
  printCells([measure, figure(value, unit), `${baseline}: ${figure(baselineValue, unit)}`, ratio.toFixed(3), outcome])
}

/** A figure that stands alone. `most` is its target, and `peer` the peer's own figure. */
export function printLimit(measure, value, unit, { most = undefined, peer = undefined } = {}) {
  const beside = peer ? [`CloudCLI: ${figure(peer, unit)}`, (value / peer).toFixed(3)] : ['', '']
  printCells([
    measure,
    figure(value, unit),
    ...beside,
    most === undefined ? '' : verdict(figure(most, unit), value <= most),
  ])
}
