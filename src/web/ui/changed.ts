/** The form's values that differ from those it opened with, so that saving does not undo somebody else's change. */
export const changed = <Values extends object>(opened: { [Name in keyof Values]?: unknown }, values: Values) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(opened[name as keyof Values]),
    ),
  ) as Partial<Values>
