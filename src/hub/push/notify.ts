import type { Hub } from '../hub.ts'

export const startPush = (_hub: Hub, _publicUrl: string) => ({ close() {} })
