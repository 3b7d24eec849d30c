export const pullProblems = {
  gitlabSignedOut:
    'Thorp n’a trouvé aucun identifiant accepté par {{host}}. Lancez « glab auth login --hostname {{host}} », ou démarrez Thorp avec GITLAB_TOKEN et GITLAB_HOST, puis relancez.',
  mergeForbidden:
    'Votre compte ne peut pas fusionner la pull request #{{number}}. Demandez-le à un responsable du dépôt.',
  mergeRefused:
    'GitHub a refusé cette action pour la pull request #{{number}}. Corrigez la cause ci-dessous, puis réessayez.',
  autoMergeUnknown:
    'Thorp ne peut programmer une fusion que sur GitHub. Fusionnez-la une fois ses vérifications réussies.',
  pullConflicts:
    'La pull request #{{number}} est en conflit avec {{base}} dans {{files}}. Appuyez sur Résoudre, ou lancez « thorp pr resolve », pour confier cela à l’agent.',
  noConflict:
    'La pull request #{{number}} n’a aucun conflit à résoudre. Si elle est en retard sur sa base, mettez sa branche à jour.',
  pullIsDraft:
    'La pull request #{{number}} est un brouillon. Marquez-la comme prête, ou lancez « thorp pr ready », puis fusionnez-la.',
  pullNotCaughtUp:
    'La forge n’a pas encore fait passer la pull request #{{number}} à {{commit}}. Réessayez dans un instant.',
  baseMergedInstead:
    'Cette branche était déjà poussée : {{base}} y a donc été fusionnée au lieu d’un rebase. Les fichiers sont tels que l’agent les a laissés.',
  rewriteAdded:
    'Les commits réécrits par l’agent étaient déjà poussés et restent donc tels quels. Toute modification de leurs fichiers est dans un nouveau commit.',
  handConflict:
    '@{{handle}} La pull request #{{number}} est en conflit avec {{base}}. Fusionnez sa branche de suivi à distance, qui est à jour, dans votre branche et résolvez les conflits. Confié par {{name}}.',
  mergeMethodOff: 'Ce dépôt n’autorise pas la fusion par {{method}}. Choisissez parmi : {{methods}}.',
  pullPartlyHidden:
    'Des vérifications ou des relectures sont cachées au compte qu’utilise Thorp. Autorisez son jeton à lire les statuts de commit, les vérifications et les pull requests.',
  pullHostOffline:
    'La machine de @{{handle}} est hors ligne : Thorp ne peut pas consulter la forge. Il le fera à son retour.',
  pullFolderChanged:
    'Ce canal a changé de dossier depuis l’ouverture de la pull request #{{number}}. Rétablissez l’ancien pour continuer sur cette branche.',
  taskWithoutPull: 'Cette tâche n’a pas de pull request. Publiez-la d’abord.',
  runWithoutPull:
    'Cette exécution n’a pas de pull request. Choisissez-en une qui a ouvert ou complété une pull request.',
  nothingToHand:
    'La pull request #{{number}} n’a aucune vérification en échec ni relecture de ce type que l’agent n’ait déjà reçue.',
  commentsTooLong: 'Ensemble, ces commentaires dépassent {{limit, number}} caractères. Envoyez-les en deux fois.',
  diffUnknown:
    'Cette version de la modification, ou ce fichier, n’est pas sur la machine. Consultez plutôt la modification entière.',
  diffGone: 'Git a effacé cette modification, car sa branche n’existe plus. Consultez-la dans sa pull request.',
  handedBranchRefused:
    'Cette machine ne continuera pas sur « {{branch}} », qui n’est pas une branche de cette tâche. Mentionnez l’agent hors de ce fil pour en commencer une autre.',
  handedBranchMissing:
    'Le travail précédent est sur {{branch}}, absente du dépôt distant de cette machine : l’exécution a continué sans lui. Vérifiez que les deux machines ont le même dépôt distant.',

  handChecks: '@{{handle}} Corrigez les vérifications en échec de la pull request #{{number}}. Confié par {{name}}.',
  handReviews: '@{{handle}} Traitez les relectures de la pull request #{{number}}. Confié par {{name}}.',
  handBoth:
    '@{{handle}} Corrigez les vérifications en échec et traitez les relectures de la pull request #{{number}}. Confié par {{name}}.',
  followChecks:
    '@{{handle}} Corrigez les vérifications en échec de la pull request #{{number}}. Suivi automatique {{turn, number}} sur {{limit, number}}.',
  followReviews:
    '@{{handle}} Traitez les relectures de la pull request #{{number}}. Suivi automatique {{turn, number}} sur {{limit, number}}.',
  followBoth:
    '@{{handle}} Corrigez les vérifications en échec et traitez les relectures de la pull request #{{number}}. Suivi automatique {{turn, number}} sur {{limit, number}}.',
  followUpsSpent:
    'La pull request #{{number}} demande encore du travail, mais @{{handle}} a épuisé ses suivis automatiques. Confiez-la-lui depuis la réponse, ou augmentez la limite dans ses paramètres.',
} as const
