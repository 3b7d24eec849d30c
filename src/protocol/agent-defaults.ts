import type { AgentSettings } from './model.ts'
import { defaultToolPolicies } from './tool-policy.ts'

export const agentDefaults: AgentSettings = {
  permissions: 'sandbox',
  unattended: false,
  memory: 'thread',
  model: null,
  instructions: null,
  billing: 'auto',
  command: null,
  tools: defaultToolPolicies,
  peers: false,
  followUps: 0,
  answerers: [],
  openOutput: false,
}
