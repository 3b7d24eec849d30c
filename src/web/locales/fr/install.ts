export const install = {
  tabs: {
    label: 'Pages principales',
    chat: 'Discussion',
    waiting: '{{count, number}} en attente',
    unread: 'Messages non lus',
  },
  install: {
    title: 'Application',
    action: 'Installer Thorp',
    button: 'Installer',
    offer: 'Donnez à Thorp sa propre fenêtre et son icône, avec le nombre de demandes en attente.',
    installed: 'Thorp fonctionne comme une application.',
    byMenu:
      'Pour donner à Thorp sa propre fenêtre et son icône, choisissez Installer, Ajouter au Dock ou Sur l’écran d’accueil dans le menu du navigateur.',
    insecure:
      'Les navigateurs n’installent des applications et n’affichent des notifications qu’à une adresse https ou locale.',
  },
  pasteLink: {
    label: 'Ou collez un lien de connexion',
    submit: 'Se connecter',
    wrong: 'Ce n’est pas un lien de connexion. Copiez le lien entier, avec ce qui suit le #.',
  },
  push: {
    title: 'Notifications sur cet appareil',
    open: 'Quand l’application est ouverte',
    openHint: 'À chaque nouvelle demande à votre bureau, à chaque mention et à chaque message direct.',
    allow: 'Autoriser',
    allowed: 'Activées',
    blocked: 'Bloquées',
    closed: 'Quand l’application est fermée',
    closedHint:
      'Envoyées chiffrées par le service push du navigateur. Elles disent qui a besoin de vous, pas pourquoi.',
    unsupported:
      'Indisponibles dans ce navigateur. Sur iPhone ou iPad, ajoutez Thorp à l’écran d’accueil et ouvrez-le de là.',
    turnOn: 'Activer',
    turnOff: 'Désactiver',
    sendTest: 'Tester',
    test: 'Les notifications arrivent sur cet appareil',
    signInLink: '{{name}} a créé un lien qui connecte à votre compte',
    addressed: '{{name}} vous a écrit dans #{{channel}}',
  },
  offline: {
    title: 'Thorp ne répond pas',
    text: 'Il n’est pas démarré, ou cet appareil ne peut pas le joindre. Cette page l’ouvrira dès son retour.',
    start: 'Pour le démarrer, lancez ceci là où il est installé :',
  },
} as const
