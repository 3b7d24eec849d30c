export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

/** Takes samples of each measure in turn, so that a noisy moment hits all of them alike, and gives their medians. */
export async function sample(measures, count) {
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]))
  // The first round warms the disk cache and is not counted.
  for (let round = 0; round <= count; round++) {
    for (const [name, measure] of Object.entries(measures)) {
      const ms = await measure()
      if (round > 0) samples[name].push(ms)
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]))
}

export function printHeading() {
  console.log('| Measure | Thorp | Baseline | Ratio | Target |\n|---|---|---|---|---|')
}

/** `target` is the largest ratio that meets it. */
export function printRow(measure, ms, [baseline, baselineMs], target = 0) {
  const ratio = ms / baselineMs
  const verdict = target ? `${target.toFixed(3)}, ${ratio <= target ? 'met' : 'missed'}` : ''
  console.log(
    `| ${measure} | ${ms.toFixed(0)} ms | ${baseline}: ${baselineMs.toFixed(0)} ms | ${ratio.toFixed(3)} | ${verdict} |`,
  )
}
