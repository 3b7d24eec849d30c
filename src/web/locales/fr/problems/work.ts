export const workProblems = {
  noPlanMode:
    '{{name}} n’a pas de mode plan utilisable par Thorp. Mentionnez-le à nouveau sans demander de plan, ou choisissez un autre agent.',
  planDiscarded: '{{name}} a écarté le plan de @{{handle}}. Rien n’a été modifié.',
  fileNotOwn:
    '{{path}} n’est pas un fichier ordinaire du dossier de la tâche ni de son dossier temporaire. Copiez-le d’abord à cet endroit.',
  fileTooLargeToPost: '{{path}} dépasse {{megabytes}} Mo. Publiez un fichier plus petit.',
  fileHasSecret: '{{path}} semble contenir un secret ({{rule}}). Retirez-le, puis publiez le fichier à nouveau.',
  noDevCommand: '#{{channel}} n’a pas de commande de développement. Définissez-en une dans les réglages du canal.',
  appHasNoFolder:
    'Cette tâche n’a plus de dossier, son application ne peut donc pas démarrer. Mentionnez son agent pour le retrouver.',
  devUnapproved:
    'La commande de développement de #{{channel}} n’a pas été approuvée sur {{name}}. Son propriétaire peut y lancer « thorp host allow --dev {{channel}} ».',
  notAtLimit:
    'Cette exécution n’est pas en pause sur une limite d’utilisation, ou sa tâche a repris depuis. Mentionnez plutôt un agent dans son fil.',
  resetUnknown:
    'Le fournisseur n’a pas indiqué quand cette limite sera levée. Réessayez plus tard, ou continuez avec un autre agent.',
  publishFirst:
    '@{{handle}} travaille sur une autre machine, et le travail déjà fait n’est pas poussé. Publiez-le d’abord.',
  stuckOnChecks: 'Une vérification de la pull request #{{number}} a échoué, et aucun agent n’y travaille.',
  stuckOnOwnCheck:
    'La vérification du canal échoue sur ce travail, et aucun agent ne s’en occupe. Dites dans son fil quoi essayer.',
  stuckOnConflict: 'La pull request #{{number}} est en conflit avec {{base}}, et aucun agent n’y travaille.',
} as const
