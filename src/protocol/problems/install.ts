export const installProblems = {
  pushNeedsDevice: 'Notifications go to a device, and this call came from none. Turn them on in the app’s settings.',
  pushServiceUnknown:
    'Thorp does not know the push service {{origin}}. Whoever runs Thorp can allow it in THORP_PUSH_ORIGINS.',
  pushOff: 'This device has no subscription, or it has lapsed. Turn its notifications on again.',
  pushFailed: 'The push service {{origin}} did not take the notification. Check that Thorp can reach it.',
  pushUnavailable:
    'This browser could not subscribe to its push service. Check that it is online and that push messages are allowed in its settings.',

  olderRunning:
    'The Thorp that is running is an older build than this command. Run "thorp up" to replace it; agents keep working.',
  stillRunning: 'Thorp was asked to stop, but is still running. Wait a moment, then try again.',

  serviceUnsupported: 'Thorp cannot install a service on {{platform}}. Set your service manager to run "thorp serve".',
  serviceFailed:
    '"{{command}}" failed. Check that this machine runs that service manager, and that you are logged in as yourself, not through su or sudo.',
  serviceNotUp: 'The service is installed, but Thorp did not come up. Read {{log}}.',
  folderProtected:
    'macOS keeps Thorp out of {{folder}}, as it keeps any service out of Documents, Desktop and Downloads. Use another folder, or open Privacy & Security in System Settings and give Full Disk Access to {{node}} (or to your terminal, if you start Thorp there). Then restart Thorp.',
  serviceBadPath: 'A service cannot be given the path {{path}}, which has a control character. Move it elsewhere.',
  serviceNoVariable: 'No variable "{{name}}" is set here. Export it, then give its name alone to --env.',
} as const
