export const villageProblems = {
  noSuchSession: 'La session {{id}} n’existe pas. « thorp ls --all » en donne la liste.',
  sessionAmbiguous: 'Plusieurs sessions correspondent à « {{id}} ». Complétez l’identifiant.',
  noSuchProject:
    '« {{name}} » ne désigne pas un projet unique. Indiquez son chemin ; « thorp project list » en donne la liste.',
  projectInUse: 'Une session est encore en cours dans {{name}}. Arrêtez-la, puis retirez le projet.',
  changesOutsideGit: '{{folder}} n’est pas dans un dépôt Git : Thorp ne peut pas dire ce qui y a changé.',
  noSuchSpace: 'L’espace « {{name}} » n’existe pas. Vérifiez le nom, ou créez-le.',
  spaceNameTaken: 'Vous avez déjà un espace nommé « {{name}} ». Choisissez un autre nom.',
  sessionOver: 'Cette session est terminée.',
  sessionLive:
    'Cette conversation est ouverte dans une session active, et la reprendre deux fois l’embrouillerait. Mettez d’abord fin à celle-ci.',
  noTerminalUi: 'Seuls Claude Code et Codex ont une interface de terminal que Thorp peut lancer.',
  runTakesMentions:
    'Cette session appartient à un canal. Mentionnez {{name}} dans le fil de l’exécution pour continuer.',
  runHasNoTerminal: 'L’exécution d’un canal n’a pas de terminal. Son journal montre ce qu’elle fait.',
  backgroundStopped:
    '@{{handle}} a terminé alors que ce travail était en cours, et celui-ci a été arrêté. Pour en avoir le résultat, mentionnez de nouveau l’agent.',
  noSuchUndelivered:
    'Ce message n’est plus là pour être renvoyé ou écarté. Regardez dans la conversation, ou récrivez-le.',
  notWorking: 'Elle ne travaille sur rien.',
  notDismissable:
    'Seul un échec peut être ignoré. Cette demande disparaît quand elle reçoit une réponse ou que sa session se termine.',
  dismissInstead: 'Un échec n’attend pas de réponse. Ignorez-le, ou faites réessayer l’agent.',
} as const
