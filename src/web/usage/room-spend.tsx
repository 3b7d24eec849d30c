import type { Channel } from '../../protocol/model.ts'

export const RoomSpend = (_: { channel: Channel }) => null
