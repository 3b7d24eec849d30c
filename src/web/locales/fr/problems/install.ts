export const installProblems = {
  pushNeedsDevice:
    'Les notifications vont à un appareil, et cet appel ne vient d’aucun. Activez-les dans les paramètres de l’application.',
  pushServiceUnknown:
    'Thorp ne connaît pas le service push {{origin}}. La personne qui gère Thorp peut l’autoriser dans THORP_PUSH_ORIGINS.',
  pushOff: 'Cet appareil n’a pas d’abonnement, ou celui-ci a expiré. Réactivez ses notifications.',
  pushFailed: 'Le service push {{origin}} n’a pas accepté la notification. Vérifiez que Thorp peut le joindre.',
  pushUnavailable:
    'Ce navigateur n’a pas pu s’abonner à son service push. Vérifiez qu’il est en ligne et que ses paramètres autorisent les messages push.',

  olderRunning:
    'Le Thorp en cours d’exécution est plus ancien que cette commande. Lancez « thorp up » pour le remplacer ; les agents continuent.',
  stillRunning: 'Thorp a reçu l’ordre de s’arrêter, mais tourne encore. Patientez un instant, puis réessayez.',

  serviceUnsupported:
    'Thorp ne connaît aucun gestionnaire de services sur {{platform}}. Faites lancer « thorp serve » par le vôtre.',
  serviceFailed:
    '« {{command}} » a échoué. Vérifiez que cette machine utilise ce gestionnaire de services, et que votre session est ouverte à votre nom, sans su ni sudo.',
  serviceNotUp: 'Le service est installé, mais Thorp n’a pas démarré. Lisez {{log}}.',
  folderProtected:
    'macOS refuse à Thorp l’accès à {{folder}}, comme il refuse à tout service Documents, Bureau et Téléchargements. Utilisez un autre dossier, ou ouvrez Confidentialité et sécurité dans les Réglages Système et donnez l’accès complet au disque à {{node}} (ou à votre terminal, si vous y lancez Thorp). Redémarrez ensuite Thorp.',
  serviceBadPath:
    'Un service ne peut pas recevoir le chemin {{path}}, qui contient un caractère de contrôle. Déplacez-le.',
  serviceNoVariable:
    'Aucune variable « {{name}} » n’est définie ici. Exportez-la, puis donnez seulement son nom à --env.',
} as const
