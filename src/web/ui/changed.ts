/** Those of a form's values that differ from what it opened with, so that saving undoes nobody's change made meanwhile. */
export const changed = <Values extends object>(opened: { [Name in keyof Values]?: unknown }, values: Values) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(opened[name as keyof Values]),
    ),
  ) as Partial<Values>
