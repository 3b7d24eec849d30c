export const sessionProblems = {
  cliMissing:
    '{{name}} n’est pas installé, ou Thorp ne le trouve pas. Installez-le avec « {{command}} », ou définissez {{variable}}.',
  cliBroken: '{{name}} est installé dans {{path}} mais ne se lance pas. Réinstallez-le avec « {{command}} ».',
  cliTooOld:
    '{{name}} {{version}}, dans {{path}}, est trop ancien : Thorp demande la version {{oldest}} ou une plus récente. Mettez-le à jour avec « {{command}} », puis réessayez.',
  envrcFailed:
    'direnv n’a pas pu charger l’environnement de {{folder}}. Corrigez son .envrc, ou désactivez-le avec « direnv deny », puis réessayez.',
  cliSettingsBroken:
    '{{name}} ne peut pas lire ses paramètres : {{path}} contient une erreur à la ligne {{line}}. Corrigez-la, puis réessayez.',
  cliSignedOut: '{{name}} n’est pas connecté, ou sa connexion a été refusée. Lancez « {{command}} », puis réessayez.',
  cliCrashed:
    '{{name}} s’est arrêté de façon inattendue ({{status, words}}). Réessayez ; si cela se reproduit, mettez-le à jour.',
  cliStalled: '{{name}} a démarré mais n’a jamais répondu. Vérifiez qu’il fonctionne dans un terminal, puis réessayez.',
  cliRefused: '{{name}} a refusé de lancer la session. Vérifiez ses paramètres et mettez-le à jour, puis réessayez.',
  apiKeyMissing:
    'Cet agent doit payer par clé d’API, et {{name}} n’en a pas. Définissez {{variable}} et redémarrez Thorp, ou changez la facturation de l’agent.',
  apiKeyUnused:
    'Cet agent doit payer avec une clé d’API, mais les réglages de {{name}} lui font utiliser sa connexion. Donnez-y une clé à son fournisseur de modèle, ou changez la facturation de l’agent.',
  loopbackProxied:
    '{{path}} ferait passer les outils de Thorp, et leur jeton, par un proxy. Ajoutez 127.0.0.1 à son NO_PROXY ou no_proxy, puis réessayez.',
  usageLimit: '{{name}} a atteint sa limite d’utilisation. Réessayez plus tard.',
  usageLimitUntil: '{{name}} a atteint sa limite d’utilisation. Réessayez après le {{resetsAt, hostTime}}.',
  noCredit: 'Le compte qu’utilise {{name}} n’a plus de crédit. Ajoutez-en ou relevez son plafond, puis réessayez.',
  modelOverloaded: 'Le modèle de {{name}} est surchargé ou en panne. Réessayez dans quelques minutes.',
  modelUnreachable: '{{name}} n’a pas pu joindre son modèle. Vérifiez le réseau et le proxy éventuel, puis réessayez.',
  modelUnknown:
    '{{name}} ne connaît pas le modèle « {{model}} », ou ce compte n’y a pas accès. Choisissez un autre modèle.',
  turnFailed: '{{name}} s’est arrêté sur une erreur. Réessayez une fois la cause corrigée.',
  toolsUnavailable:
    '{{name}} n’a pas pu se connecter aux outils de Thorp, et n’a donc pas pu répondre. Vérifiez que ses paramètres autorisent un serveur MCP sur 127.0.0.1, puis réessayez.',
  keeperLost:
    'Le processus qui veillait sur cette session a été arrêté, par un redémarrage de la machine ou à la main. Réessayez.',
  keeperVersion: 'Cette session a été lancée par une autre version de Thorp. Utilisez cette version pour y mettre fin.',
  sessionEnded: 'Cette session est terminée. Mentionnez de nouveau l’agent pour en ouvrir une autre.',
  sessionFolderMissing:
    'Le dossier {{folder}} a disparu : aucun agent ne peut y démarrer. Réessayez pour qu’il soit recréé.',
  answerMismatch:
    'Cette réponse ne convient pas à la demande. Approuvez ou refusez une autorisation, et répondez à une question.',
} as const
