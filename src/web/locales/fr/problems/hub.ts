export const hubProblems = {
  unexpected:
    'Une erreur s’est produite dans Thorp. Réessayez ; si elle se reproduit, consultez thorp.log dans le dossier de données.',
  invalidInput: 'Cette saisie n’est pas valide.',
  tooLarge: 'La limite de {{limit, words}} est dépassée. Réduisez votre envoi.',
  tooFast:
    'La limite de {{limit, number}} par minute est dépassée, et cet envoi a été refusé. Attendez une minute, puis renvoyez-le.',
  tooManyCodes:
    'Trop de liens de connexion erronés ont été essayés. Lancez « thorp open » pour en obtenir un autre, valable aussitôt.',
  tooIntricate:
    'Ce JSON a plus de {{depth, number}} niveaux ou plus de {{values, number}} valeurs. Envoyez-en moins à la fois.',
  notJson: 'Le corps de l’appel n’est pas du JSON. Envoyez un seul objet JSON, en UTF-8.',
  noSuchCall: 'Cet appel n’existe pas dans l’API. Un appel a la forme POST /api/channels/list.',
  unreachable: 'Thorp n’est pas démarré. Lancez-le avec « thorp ».',
  signedOut: 'Vous n’avez pas de connexion active. Lancez « thorp open » pour obtenir un nouveau lien.',
  linkExpired: 'Ce lien de connexion a déjà servi ou a expiré. Lancez « thorp open » pour en obtenir un autre.',
  foreignOrigin: 'Thorp ne répond qu’à ses propres pages, à sa propre adresse. Lancez « thorp open ».',
  forbidden: 'Vous n’avez pas le droit de faire cela. Adressez-vous à son propriétaire.',
  notMember:
    'Il faut être membre de #{{name}} pour faire cela. Rejoignez ce canal ou demandez à un membre de vous ajouter.',
  insideSession:
    'Un agent ne peut pas faire cela. Une personne doit s’en charger, dans l’application ou dans son propre terminal.',
  portTaken: 'Le port {{port}} est utilisé par un autre programme. Indiquez un port libre dans THORP_PORT.',
  badSetting: '{{name}} doit être un entier de {{min}} à {{max}}, et non « {{value}} ».',
  alreadyRunning: 'Un autre Thorp utilise {{home}}. Arrêtez-le avec « thorp down », ou choisissez un autre THORP_HOME.',
  startFailed: 'Thorp n’a pas démarré. Lancez « thorp serve » pour savoir pourquoi, ou lisez {{log}}.',
  newerData: 'Ces données ont été écrites par un Thorp plus récent. Mettez Thorp à jour pour les ouvrir.',
  hostMissing:
    'Les agents tournent sur votre propre machine, et aucune des vôtres n’est connectée. Connectez-la avec « thorp join », puis lancez-y « thorp ».',
  hostOffline: 'La machine {{name}} n’est pas connectée. Démarrez-y Thorp.',
  noSuchChannel: 'Le canal #{{name}} n’existe pas. Vérifiez le nom, ou créez-le.',
  noSuchMessage: 'Il n’y a pas de message {{id}} dans ce canal. Vérifiez l’identifiant.',
  noSuchAgent: 'Il n’y a pas de @{{handle}} dans #{{channel}}. Vérifiez le pseudo, ou ajoutez l’agent.',
  noSuchTask: 'La tâche {{id}} n’existe pas. « thorp tasks » en donne la liste.',
  noSuchRun: 'L’exécution {{id}} n’existe pas. « thorp runs » en donne la liste.',
  noSuchRequest: 'Il n’y a pas de demande ouverte {{id}}. Elle a peut-être déjà reçu une réponse.',
  channelNameTaken: 'Un canal s’appelle déjà #{{name}}. Choisissez un autre nom.',
  handleTaken: 'Le pseudo @{{handle}} est pris, et un pseudo n’est jamais réutilisé. Essayez @{{free}}.',
  noFolder:
    '#{{channel}} n’a pas de dossier où les agents puissent travailler. Choisissez un dépôt Git dans ses détails.',
  emptyMessage: 'Le message est vide. Écrivez quelque chose, ou joignez un fichier.',
  fileFailed: 'Thorp n’a pas pu transférer le fichier {{path}}. Vérifiez-le, puis réessayez.',
  noSuchFile: 'Ce fichier n’existe pas ici, ou appartient à un autre message. Joignez-le de nouveau.',
  noSuchPerson: 'Personne ne s’appelle « {{name}} » dans l’équipe. Vérifiez le nom.',
  noSuchHandle: 'Aucun agent ne s’est jamais appelé @{{handle}}. Vérifiez le pseudo.',
  noSuchProposal: 'Cette exécution n’a pas proposé d’action {{id}}.',
  noSuchPullRequest:
    'Aucune exécution de ce canal n’a ouvert cette pull request. Une nouvelle ne s’ouvre qu’après la réponse.',
  pullRequestEnded: 'La pull request #{{number}} est déjà {{state, words}}.',
  nameAmbiguous: 'Le nom « {{name}} » est porté plusieurs fois. Utilisez plutôt un identifiant.',
  alreadyHere: '@{{handle}} est déjà dans ce canal. Pour ajouter un autre agent, utilisez @{{free}}.',
  channelArchived: '#{{name}} est archivé. Désarchivez-le d’abord.',
  messageDeleted: 'Ce message a été supprimé.',
  confirmStop:
    'Cela arrête les exécutions en cours ({{runs, number}}) ; leur travail est enregistré sur leurs branches. Confirmez pour continuer.',
  alreadyDone: '{{name}} l’a déjà fait.',
  cannotRetry: 'Seule la dernière exécution d’une mention peut être relancée, après un échec ou un arrêt.',
  alreadyAnswered: 'Cette demande a déjà une réponse. Elle quittera le bureau quand l’agent reprendra.',
  needsReply: 'Cette demande est une question. Répondez à chaque point, ou refusez-la.',
  needsDecision: 'Cette demande attend une décision. Approuvez-la ou refusez-la.',
  agentRetired:
    '@{{handle}} a été retiré, donc personne n’a été réveillé. Mentionnez un autre agent, ou ajoutez-en un nouveau.',
  agentNotHere:
    '@{{handle}} n’est pas dans ce canal, donc personne n’a été réveillé. Ajoutez l’agent ici, puis mentionnez-le de nouveau.',
  agentMisspelled:
    'Il n’y a pas de @{{handle}} dans ce canal, donc personne n’a été réveillé. Vouliez-vous dire @{{meant}} ?',
  stoppedBy: '{{name}} a arrêté @{{handle}}. Pour reprendre son travail, réessayez ou mentionnez-le dans ce fil.',
  interruptedBy:
    '{{name}} a interrompu @{{handle}}. Pour reprendre son travail, réessayez ou mentionnez-le dans ce fil.',
  stoppedByRemoval: '@{{handle}} a été arrêté, car il a été retiré de ce canal.',
  stoppedByArchive: '@{{handle}} a été arrêté, car ce canal a été archivé.',
  stoppedByFolder:
    '@{{handle}} a été arrêté, car le dossier du canal a changé. Mentionnez-le de nouveau pour qu’il travaille dans le nouveau.',
  stoppedByDeletion: '@{{handle}} n’a pas démarré, car sa mention a été supprimée.',
  stoppedAtShutdown:
    '@{{handle}} a été arrêté en même temps que Thorp. Pour reprendre son travail, réessayez ou mentionnez-le dans ce fil.',
  saidNothing: '@{{handle}} a terminé sans rien dire. Mentionnez-le dans ce fil, avec plus de détails.',
  endedEarly: 'La session de @{{handle}} a pris fin avant sa réponse. Réessayez, ou mentionnez-le dans ce fil.',
  sessionLost:
    'Les fichiers de cette session ont disparu : elle ne peut pas continuer. Réessayez, ou mentionnez l’agent dans ce fil.',
  newSession: '@{{handle}} ouvre une nouvelle session à partir des messages récents ; la précédente a été fermée.',
  savedAfterReply:
    '@{{handle}} a modifié des fichiers après cette réponse. Ils sont enregistrés sur {{branch}} et pas encore poussés.',
  keptLocal:
    'Ce canal garde son travail en local, donc rien n’est poussé. Désactivez ce réglage, ou poussez la branche vous-même.',
  nothingToPublish: 'Cette exécution n’a aucune modification enregistrée à publier.',
  branchBusy: 'Une exécution travaille sur cette branche, et la publiera quand elle aura fini.',
  pushDeclined: 'Le push a été refusé : le travail reste sur sa branche locale. Relancez pour revoir la demande.',
  pushSuperseded: 'Une exécution plus récente a repris cette branche avant que le push soit approuvé.',
} as const
