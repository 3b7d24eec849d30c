export const usage = { usage: { title: 'Usage' }, storage: { title: 'Storage' } } as const
