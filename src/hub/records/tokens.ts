import { hash, randomBytes } from 'node:crypto'

export const newSecret = (): string => randomBytes(32).toString('base64url')

/** Secrets are kept and looked up by their hash, so neither the database nor a comparison's timing gives one away. */
export const hashOf = (secret: string): string => hash('sha256', secret)
