export const sandboxProblems = {
  sandboxMissing: 'No sandbox can start on this machine, since bubblewrap or socat is missing. Run "{{command}}".',
  sandboxForbidden:
    'No sandbox can start on this machine, since user namespaces are turned off. Turn them on with "{{command}}".',
  sandboxRefused:
    'No sandbox can start on this machine, since bubblewrap may not make one here. In a container, start it with "--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined".',
  temporaryTaken: 'The sandbox needs the folder {{folder}}, which belongs to another user. Remove it, then try again.',
} as const
