import * as z from 'zod'
import { fillPattern, isBranchName } from './branches.ts'
import { limits } from './limits.ts'
import { CHANNEL_NAME, HANDLE, LABEL_LENGTH } from './names.ts'
import { billingChoices, memoryModes, permissionLevels } from './provider.ts'
import { normalChannelName, normalName } from './text.ts'
import { settableTools, toolPolicies } from './tool-policy.ts'

export const id = z.string().min(1).max(200)
export const label = z.string().trim().min(1).max(LABEL_LENGTH)
export const path = z.string().min(1).max(4096)
const optionalText = (max: number) =>
  z
    .string()
    .trim()
    .max(max)
    .nullable()
    .transform((text) => text || null)

const NO_BRANCH = 'That is not a name that git takes for a branch'
export const branch = z.string().trim().refine(isBranchName, NO_BRANCH)

export const channelName = z
  .string()
  .overwrite(normalChannelName)
  .max(limits.channelNameLength)
  .regex(CHANNEL_NAME, 'Use letters, digits, dots, hyphens and underscores')

export const handle = z
  .string()
  .overwrite(normalName)
  .max(limits.handleLength)
  .regex(HANDLE, 'Start with a letter, then use a to z, digits and hyphens')

/** A channel's name or id. */
export const channel = id

function knownZone(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone
  } catch {
    return undefined
  }
}

/**
 * Letter case is corrected. An alias of a zone is kept as given, since the runtime's canonical name may be out of date.
 */
export const timeZone = z
  .string()
  .trim()
  .overwrite((name) => [knownZone(name)].find((known) => known?.toLowerCase() === name.toLowerCase()) ?? name)
  .refine(knownZone, 'Not a time zone, such as Europe/Paris')

/** An address that was pasted whole is cut down to its host. */
const hostName = z
  .string()
  .max(2000)
  .overwrite((text) =>
    text
      .normalize('NFKC')
      .trim()
      .toLowerCase()
      .replace(/^\w+:\/\/|\/.*$/g, ''),
  )
  .regex(/^(\*\.(?=.+\.))?[\w-]+(\.[\w-]+)*(:\d{1,5})?$/, 'Write a host such as api.example.com, or *.example.com')

const distinct = (list: string[]) => [...new Set(list)]

export const channelSettings = z
  .object({
    topic: z.string().trim().max(limits.topicLength),
    repo: path,
    setupCommand: optionalText(4096),
    devCommand: optionalText(4096),
    checkCommand: optionalText(4096),
    checkTries: z.int().min(0).max(10),
    checkMinutes: z.int().min(1).max(240),
    allowedHosts: z.array(hostName).max(200).overwrite(distinct),
    readFolders: z.array(path.regex(/^~?\//, 'Give the whole path, from / or ~/')).max(50).overwrite(distinct),
    keepLocal: z.boolean(),
    base: optionalText(200).refine((name) => !name || isBranchName(name), NO_BRANCH),
    branchName: optionalText(100).refine(
      (pattern) => !pattern || fillPattern(pattern, 'agent', 'title') !== undefined,
      'Write a branch name with {agent} or {title} in it, such as feature/{title}',
    ),
    draft: z.boolean(),
    autoUpdate: z.boolean(),
    private: z.boolean(),
    wakeLimit: z.int().min(1).max(50),
    turnLimit: z.int().min(1).max(100_000).nullable(),
    budgetUsd: z.number().positive().max(1e9).nullable(),
  })
  .partial()

export const agentSettings = z
  .object({
    permissions: z.enum(permissionLevels),
    unattended: z.boolean(),
    memory: z.enum(memoryModes),
    model: optionalText(200),
    instructions: optionalText(limits.instructionsLength),
    billing: z.enum(billingChoices),
    command: optionalText(4096),
    tools: z.partialRecord(z.enum(settableTools), z.enum(toolPolicies)),
    peers: z.boolean(),
    followUps: z.int().min(0).max(100),
    /** Names or ids. */
    answerers: z.array(id).max(100),
    openOutput: z.boolean(),
  })
  .partial()

export const messageText = z
  .string()
  .max(limits.messageLength, `A message can have at most ${limits.messageLength} characters`)
  .overwrite((text) =>
    text
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
      .replace(/^\s*\n/, '')
      .trimEnd(),
  )

export const answer = z.discriminatedUnion('type', [
  z.object({ type: z.literal('approve') }),
  z.object({ type: z.literal('deny'), reason: z.string().max(limits.instructionsLength).optional() }),
  z.object({
    type: z.literal('reply'),
    answers: z.record(z.string(), z.array(z.string().trim().min(1).max(limits.instructionsLength)).min(1)),
  }),
])
