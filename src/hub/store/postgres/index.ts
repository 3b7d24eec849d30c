export { connectPostgres } from './connection.ts'
export { postgresDialect } from './dialect.ts'
