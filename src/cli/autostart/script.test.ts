import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { homeOf } from '../home.ts'
import { carriedFrom } from './script.ts'

test('the service gets each cloud’s settings, and its keys only if Claude Code is set to use it', () => {
  const settings = { AWS_PROFILE: 'work', AWS_REGION: 'eu-west-1', CLOUD_ML_REGION: 'global', THORP_HOME: '/data' }
  const keys = { AWS_ACCESS_KEY_ID: 'a', AWS_SECRET_ACCESS_KEY: 'b', AWS_BEARER_TOKEN_BEDROCK: 'c' }
  const env = { ...settings, ...keys, AZURE_CLIENT_SECRET: 'd', GOOGLE_APPLICATION_CREDENTIALS: 'key.json' }
  const always = { ...settings, GOOGLE_APPLICATION_CREDENTIALS: resolve('key.json') }
  const carried = (CLAUDE_CODE_USE_BEDROCK) => carriedFrom({ ...env, CLAUDE_CODE_USE_BEDROCK }, homeOf(env), [])
  expect(carried('0')).toEqual({ ...always, CLAUDE_CODE_USE_BEDROCK: '0' })
  expect(carried('1')).toEqual({ ...always, ...keys, CLAUDE_CODE_USE_BEDROCK: '1' })
})
