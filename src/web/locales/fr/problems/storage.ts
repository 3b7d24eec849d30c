export const storageProblems = {
  diskFull:
    'Le disque est plein, ou son quota est épuisé. Libérez de l’espace sur la machine concernée, puis réessayez.',
  diskBudgetInvalid: 'THORP_DISK_GB vaut {{value}}. Indiquez un nombre de gigaoctets, par exemple 20.',
  keptInUse: 'Une exécution ou une session l’utilise. Il pourra être supprimé quand elle aura fini.',
  keptProcess:
    'Un programme s’y exécute (processus {{pid}}). Il pourra être supprimé quand ce programme aura fini ou quitté le dossier.',
  keptSpare: 'Il est tenu prêt, pour que la prochaine exécution démarre aussitôt.',
  keptUnsaved:
    'Il contient des modifications qui ne sont dans aucun commit. Faites un commit ou supprimez-les, puis nettoyez de nouveau.',
  keptOffBranch:
    'Il contient des commits qui ne sont sur aucune branche de votre dépôt. Mettez-les sur une branche, puis nettoyez de nouveau.',
  keptLocked: 'Il est verrouillé. Lancez « git worktree unlock » dessus, puis nettoyez de nouveau.',
  keptUnchecked:
    'Thorp ne peut pas savoir s’il contient du travail. Examinez-le, et supprimez-le vous-même s’il n’en contient pas.',
} as const
