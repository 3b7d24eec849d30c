export const sandboxProblems = {
  sandboxMissing:
    'Aucun bac à sable ne peut démarrer sur cette machine, car il manque bubblewrap ou socat. Lancez « {{command}} ».',
  sandboxForbidden:
    'Aucun bac à sable ne peut démarrer sur cette machine, car les espaces de noms utilisateur sont désactivés. Activez-les avec « {{command}} ».',
  sandboxRefused:
    'Aucun bac à sable ne peut démarrer sur cette machine, car bubblewrap n’a pas le droit d’en créer ici. Dans un conteneur, démarrez celui-ci avec « --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined ».',
  temporaryTaken:
    'Le bac à sable a besoin du dossier {{folder}}, qui appartient à un autre utilisateur. Supprimez-le, puis réessayez.',
} as const
