export const sessionProblems = {
  cliMissing: '{{name}} is not installed, or Thorp cannot find it. Install it with "{{command}}", or set {{variable}}.',
  cliBroken: '{{name}} is installed at {{path}} but does not run. Reinstall it with "{{command}}".',
  cliTooOld:
    '{{name}} {{version}} at {{path}} is too old: Thorp needs {{oldest}} or later. Update it with "{{command}}", then try again.',
  envrcFailed:
    'direnv could not load the environment of {{folder}}. Fix its .envrc, or turn it off with "direnv deny", then try again.',
  cliSettingsBroken:
    '{{name}} cannot read its settings: {{path}} has a mistake on line {{line}}. Fix it and try again.',
  cliSignedOut: '{{name}} is not signed in, or its sign-in was refused. Run "{{command}}", then try again.',
  cliCrashed: '{{name}} ended unexpectedly ({{status}}). Try again; if it happens again, update it.',
  cliStalled: '{{name}} started but never answered. Check that it runs in a terminal, then try again.',
  cliRefused: '{{name}} refused to start the session. Check its settings and update it, then try again.',
  apiKeyMissing:
    'This agent is set to pay with an API key, and {{name}} has none. Set {{variable}} and restart Thorp, or change the agent’s billing.',
  apiKeyUnused:
    'This agent is set to pay with an API key, but the settings of {{name}} have it use its sign-in. Give its model provider a key there, or change the agent’s billing.',
  loopbackProxied:
    '{{path}} would send Thorp’s tools, and their token, through a proxy. Add 127.0.0.1 to its NO_PROXY or no_proxy, then try again.',
  usageLimit: '{{name}} has reached its usage limit. Try again later.',
  usageLimitUntil: '{{name}} has reached its usage limit. Try again after {{resetsAt}}.',
  noCredit: 'The account that {{name}} uses has no credit left. Add credit or raise its limit, then try again.',
  modelOverloaded: 'The model behind {{name}} is overloaded or down. Try again in a few minutes.',
  modelUnreachable: '{{name}} could not reach its model. Check the network and any proxy, then try again.',
  modelUnknown: '{{name}} does not know the model "{{model}}", or this account cannot use it. Choose another model.',
  turnFailed: '{{name}} stopped with an error. Try again once its cause is fixed.',
  toolsUnavailable:
    '{{name}} could not connect to Thorp’s tools, so it could not reply. Check that its settings allow an MCP server on 127.0.0.1, then try again.',
  keeperLost: 'The process that supervised this session was killed, by a restart of the machine or by hand. Try again.',
  keeperVersion: 'This session was started by another version of Thorp. Use that version to end it.',
  sessionEnded: 'This session has ended. Mention the agent again to start a new one.',
  sessionFolderMissing: 'The folder {{folder}} is gone, so no agent can start in it. Try again to have it rebuilt.',
  answerMismatch: 'That answer does not fit the request. Approve or deny a permission, and reply to a question.',
} as const
