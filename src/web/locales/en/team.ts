export const team = { settings: { title: 'Settings' } } as const
