import type { ColumnDefinitionBuilder, Kysely } from 'kysely'
import { createWordIndexes } from '../word-index.ts'

const required = (column: ColumnDefinitionBuilder) => column.notNull()
const primary = (column: ColumnDefinitionBuilder) => column.primaryKey()
const unique = (column: ColumnDefinitionBuilder) => column.notNull().unique()
const serial = (column: ColumnDefinitionBuilder) => column.primaryKey().autoIncrement()
const idOf = (table: string) => (column: ColumnDefinitionBuilder) => column.notNull().references(`${table}.id`)

export async function createWorkspace(db: Kysely<unknown>) {
  const { schema } = db
  const index = (table: string, ...columns: string[]) =>
    schema
      .createIndex(`${table}_by_${columns.join('_')}`)
      .on(table)
      .columns(columns)
  const steps = [
    schema
      .createTable('people')
      .addColumn('id', 'text', primary)
      .addColumn('name', 'text', required)
      .addColumn('role', 'text', required)
      .addColumn('revokedAt', 'bigint')
      .addColumn('createdAt', 'bigint', required),
    schema
      .createTable('devices')
      .addColumn('id', 'text', primary)
      .addColumn('personId', 'text', idOf('people'))
      .addColumn('kind', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('hostId', 'text')
      .addColumn('tokenHash', 'text', unique)
      .addColumn('createdAt', 'bigint', required)
      .addColumn('usedAt', 'bigint', required),
    schema
      .createTable('invitations')
      .addColumn('id', 'text', primary)
      .addColumn('codeHash', 'text', unique)
      .addColumn('name', 'text', required)
      .addColumn('role', 'text', required)
      .addColumn('invitedBy', 'text', idOf('people'))
      .addColumn('personId', 'text')
      .addColumn('expiresAt', 'bigint', required),
    schema
      .createTable('subscriptions')
      .addColumn('deviceId', 'text', (column) => idOf('devices')(column).onDelete('cascade').primaryKey())
      .addColumn('data', 'text', required),
    schema.createTable('settings').addColumn('name', 'text', primary).addColumn('value', 'text', required),
    schema
      .createTable('hosts')
      .addColumn('id', 'text', primary)
      .addColumn('name', 'text', required)
      .addColumn('ownerId', 'text', idOf('people'))
      .addColumn('local', 'integer', required)
      .addColumn('revokedAt', 'bigint')
      .addColumn('profile', 'text', required),
    schema
      .createTable('channels')
      .addColumn('id', 'text', primary)
      .addColumn('name', 'text', unique)
      .addColumn('topic', 'text', required)
      .addColumn('ownerId', 'text', idOf('people'))
      .addColumn('repo', 'text')
      .addColumn('setupCommand', 'text')
      .addColumn('keepLocal', 'integer', required)
      .addColumn('private', 'integer', required)
      .addColumn('archived', 'integer', required)
      .addColumn('room', 'integer', required)
      .addColumn('wakeLimit', 'integer', required)
      .addColumn('turnLimit', 'integer')
      .addColumn('turns', 'integer', (column) => column.notNull().defaultTo(0))
      .addColumn('budgetUsd', 'double precision')
      .addColumn('halt', 'text')
      .addColumn('repoBy', 'text')
      .addColumn('setupBy', 'text')
      .addColumn('createdAt', 'bigint', required),
    schema
      .createTable('members')
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('personId', 'text', idOf('people'))
      .addPrimaryKeyConstraint('members_key', ['channelId', 'personId']),
    schema
      .createTable('agents')
      .addColumn('id', 'text', primary)
      .addColumn('handle', 'text', unique)
      .addColumn('provider', 'text', required)
      .addColumn('ownerId', 'text', idOf('people'))
      .addColumn('hostId', 'text', idOf('hosts')),
    schema
      .createTable('seats')
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('agentId', 'text', idOf('agents'))
      .addColumn('settings', 'text', required)
      .addColumn('createdAt', 'bigint', required)
      .addPrimaryKeyConstraint('seats_key', ['channelId', 'agentId']),
    schema
      .createTable('messages')
      .addColumn('seq', 'integer', serial)
      .addColumn('id', 'text', unique)
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('threadId', 'text')
      .addColumn('kind', 'text', required)
      .addColumn('author', 'text', required)
      .addColumn('authorId', 'text')
      .addColumn('text', 'text', required)
      .addColumn('problem', 'text')
      .addColumn('runId', 'text')
      .addColumn('replyTo', 'text')
      .addColumn('progress', 'integer', required)
      .addColumn('key', 'text')
      .addColumn('createdAt', 'bigint', required)
      .addColumn('editedAt', 'bigint')
      .addColumn('deletedAt', 'bigint')
      .addColumn('attachments', 'text', required)
      .addColumn('notified', 'text', (column) => column.notNull().defaultTo('[]'))
      .addColumn('replyCount', 'integer', required)
      .addColumn('lastReplyAt', 'bigint'),
    index('messages', 'channelId', 'seq'),
    index('messages', 'channelId', 'threadId', 'seq'),
    index('messages', 'channelId', 'authorId', 'key').unique(),
    index('messages', 'runId'),
    schema
      .createTable('unread')
      .addColumn('personId', 'text', idOf('people'))
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('scope', 'text', required)
      .addColumn('count', 'integer', required)
      .addColumn('firstSeq', 'integer', required)
      .addPrimaryKeyConstraint('unread_key', ['personId', 'scope']),
    schema
      .createTable('files')
      .addColumn('id', 'text', primary)
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('ownerId', 'text', idOf('people'))
      .addColumn('messageId', 'text')
      .addColumn('name', 'text', required)
      .addColumn('type', 'text', required)
      .addColumn('size', 'integer')
      .addColumn('createdAt', 'bigint', required),
    index('files', 'messageId'),
    schema
      .createTable('pieces')
      .addColumn('fileId', 'text', (column) => idOf('files')(column).onDelete('cascade'))
      .addColumn('position', 'integer', required)
      .addColumn('bytes', 'blob', required)
      .addPrimaryKeyConstraint('pieces_key', ['fileId', 'position']),
    schema
      .createTable('runs')
      .addColumn('seq', 'integer', serial)
      .addColumn('id', 'text', unique)
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('agentId', 'text', idOf('agents'))
      .addColumn('ownerId', 'text', idOf('people'))
      .addColumn('mentionId', 'text', idOf('messages'))
      .addColumn('threadId', 'text')
      .addColumn('taskId', 'text', required)
      .addColumn('step', 'text', required)
      .addColumn('data', 'text', required),
    index('runs', 'channelId', 'agentId'),
    index('runs', 'channelId', 'seq'),
    index('runs', 'agentId'),
    index('runs', 'mentionId'),
    index('runs', 'threadId'),
    index('runs', 'taskId'),
    index('runs', 'step'),
    schema
      .createTable('prompts')
      .addColumn('runId', 'text', (column) => idOf('runs')(column).primaryKey())
      .addColumn('brief', 'text', required)
      .addColumn('context', 'text', required)
      .addColumn('request', 'text', required),
    schema
      .createTable('entries')
      .addColumn('seq', 'integer', serial)
      .addColumn('runId', 'text', idOf('runs'))
      .addColumn('type', 'text', required)
      .addColumn('at', 'bigint', required)
      .addColumn('event', 'text', required),
    index('entries', 'runId', 'seq'),
    schema
      .createTable('spend')
      .addColumn('seq', 'integer', serial)
      .addColumn('runId', 'text', idOf('runs'))
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('agentId', 'text', idOf('agents'))
      .addColumn('at', 'bigint', required)
      .addColumn('usd', 'double precision')
      .addColumn('estimated', 'integer', required)
      .addColumn('inputTokens', 'bigint', required)
      .addColumn('outputTokens', 'bigint', required),
    index('spend', 'channelId', 'at'),
    index('spend', 'at'),
    schema
      .createTable('pulls')
      .addColumn('id', 'text', primary)
      .addColumn('runId', 'text', idOf('runs'))
      .addColumn('open', 'integer', required)
      .addColumn('data', 'text', required),
    index('pulls', 'open'),
    schema
      .createTable('sessions')
      .addColumn('id', 'text', primary)
      .addColumn('hostId', 'text', idOf('hosts'))
      .addColumn('data', 'text', required),
    schema
      .createTable('requests')
      .addColumn('seq', 'integer', serial)
      .addColumn('id', 'text', unique)
      .addColumn('sessionId', 'text')
      .addColumn('data', 'text', required),
    index('requests', 'sessionId'),
    schema
      .createTable('spaces')
      .addColumn('seq', 'integer', serial)
      .addColumn('id', 'text', unique)
      .addColumn('ownerId', 'text', idOf('people'))
      .addColumn('name', 'text', required)
      .addColumn('position', 'integer', required),
    schema
      .createTable('projects')
      .addColumn('seq', 'integer', serial)
      .addColumn('id', 'text', unique)
      .addColumn('hostId', 'text', idOf('hosts'))
      .addColumn('ownerId', 'text', idOf('people'))
      .addColumn('path', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('spaceId', 'text', (column) => column.references('spaces.id')),
    index('projects', 'hostId', 'path').unique(),
    schema
      .createTable('buddies')
      .addColumn('seq', 'integer', serial)
      .addColumn('id', 'text', unique)
      .addColumn('ownerId', 'text', idOf('people'))
      .addColumn('hostId', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('shared', 'integer', required)
      .addColumn('conversation', 'text')
      // It can be a file's time, which has a fraction.
      .addColumn('endedAt', 'double precision')
      .addColumn('data', 'text', required),
    index('buddies', 'ownerId', 'endedAt'),
    index('buddies', 'hostId', 'endedAt'),
    index('buddies', 'shared'),
    index('buddies', 'conversation'),
    schema.createTable('quotes').addColumn('id', 'text', primary).addColumn('data', 'text', required),
  ]
  for (const step of steps) await step.execute()
  await createWordIndexes(db)
}
