import { afterAll } from 'vitest'
import { closeDatabases } from './on-postgres.ts'

afterAll(closeDatabases)
