export const install = {
  tabs: { label: 'Main pages', chat: 'Chat', waiting: '{{count, number}} waiting', unread: 'Unread messages' },
  install: {
    title: 'App',
    action: 'Install Thorp',
    button: 'Install',
    offer: 'Give Thorp a window and an icon of its own, with a count of who is waiting.',
    installed: 'Thorp is running as an app.',
    byMenu:
      'To give Thorp a window and an icon of its own, choose Install, Add to Dock or Add to Home Screen in your browser’s menu.',
    insecure: 'Browsers install apps and show notifications only at an https or a local address.',
  },
  pasteLink: {
    label: 'Or paste a sign-in link',
    submit: 'Sign in',
    wrong: 'That is not a sign-in link. Copy the whole link, with the part after #.',
  },
  push: {
    title: 'Notifications on this device',
    open: 'While the app is open',
    openHint: 'For each new request at your desk, each mention of you and each direct message.',
    allow: 'Allow',
    allowed: 'On',
    blocked: 'Blocked',
    closed: 'While the app is closed',
    closedHint: 'Sent encrypted through your browser’s push service. They say who needs you, not what for.',
    unsupported:
      'This browser does not support notifications here. On an iPhone or iPad, add Thorp to the Home Screen and open it there.',
    turnOn: 'Turn on',
    turnOff: 'Turn off',
    sendTest: 'Send a test',
    test: 'Notifications reach this device',
    signInLink: '{{name}} made a link that signs in as you',
    addressed: '{{name}} wrote to you in #{{channel}}',
  },
  offline: {
    title: 'Thorp is not answering',
    text: 'It is not running, or this device cannot reach it. This page opens it as soon as it is back.',
    start: 'To start it, run this where it is installed:',
  },
} as const
