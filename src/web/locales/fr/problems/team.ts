export const teamProblems = {
  nameTaken:
    'Le nom « {{name}} » est ou a été pris par une personne, une invitation ou un agent. Choisissez-en un autre.',
  alreadyInvited:
    '{{name}} a déjà une invitation en cours. Choisissez un autre nom, ou retirez d’abord cette invitation.',
  noSuchDevice: 'Vous n’avez pas d’appareil ni de jeton {{id}}. « thorp device list » en donne la liste.',
  noSuchInvitation: 'Il n’y a pas d’invitation en attente {{id}}. Elle a peut-être servi ou expiré.',
  noSuchHost: 'Vous ne pouvez utiliser aucune machine « {{name}} ». « thorp host list » en donne la liste.',
  hasMachine:
    '{{name}} a une machine : personne d’autre ne peut se connecter à sa place. Il lui suffit d’y lancer « thorp open ».',
  lockedOut:
    'Le compte de {{name}} a été reconnecté par un lien de {{by}} et ne peut plus lire ce canal pour l’instant. Vérifiez auprès de {{name}} que c’était bien sa demande, puis rajoutez-le.',
  letBackIn: '{{by}} a réadmis {{name}}.',
  backAfterWait: '{{name}} est de retour après le délai, car il ne restait aucun membre pour sa réadmission.',
  backByCode: '{{name}} est de retour grâce à son code de récupération.',
  wrongRecoveryCode:
    'Ce code n’ouvre aucun de vos canaux. Il faut celui que vous aviez au moment de votre reconnexion.',
  notLockedOut: 'Aucun canal ne vous est fermé : votre code de récupération n’a pas été utilisé.',
  ownerStays: 'Le propriétaire d’un canal ne peut pas en être retiré. Confiez d’abord le canal à un autre membre.',
  ownerNotMember: '{{name}} n’est pas membre de ce canal. Ajoutez d’abord cette personne.',
  lastMember: 'Vous êtes le dernier membre de ce canal. Ajoutez quelqu’un pour le reprendre, ou archivez-le.',
  newOwner: '{{name}} est maintenant propriétaire de ce canal.',
  machineToken:
    'Ce jeton appartient à la machine {{name}} et ne prend fin qu’avec elle. Pour révoquer les deux : thorp host revoke {{id}}',
  localHostStays: 'La machine du hub ne peut pas être révoquée. Démarrez plutôt le hub avec THORP_LOCAL_HOST=off.',
  hostRevoked: 'Cette machine a été révoquée. Son travail y reste, sur ses branches.',
  machineRevoked:
    'Le hub {{url}} ne connaît plus cette machine. Rejoignez-le avec un nouveau lien, ou lancez « thorp leave ».',
  stoppedByRevocation: '@{{handle}} a été arrêté, car une personne ou une machine dont il dépend a perdu son accès.',
  hostAway: 'Sa machine n’est pas connectée. Répondez-y sur place, ou ici à son retour.',
  viewOnly: 'Cette session est partagée avec vous en lecture seule. Seul son propriétaire peut agir dessus.',
  runNotShared: 'L’exécution d’un canal est visible par ses membres, et ne peut pas être partagée au-delà.',
  handedUnpushed:
    'Le travail précédent est sur une autre machine et n’a pas été poussé : cette exécution démarre sans lui.',

  folderUnmapped:
    'La machine {{name}} n’a pas de clone approuvé pour #{{channel}}. Son propriétaire doit y lancer : thorp host allow --repo {{channel}}=DIR',
  folderUnapproved:
    'Ce dossier n’est pas approuvé sur la machine {{name}}. Son propriétaire doit y lancer : thorp host allow --repo CHANNEL=DIR',
  setupUnapproved:
    'La commande de préparation de #{{channel}} n’est pas approuvée sur la machine {{name}}. Son propriétaire doit la lire, puis y lancer : thorp host allow --setup {{channel}}',
  commandUnapproved:
    'Cette commande n’est pas approuvée sur la machine {{name}}. Son propriétaire doit y lancer : thorp host allow --command LINE',
  askerUntrusted:
    'La machine {{name}} ne fait pas confiance à toutes les personnes à l’origine de cette mention. Mentionnez de nouveau l’agent.',
  terminalsOff:
    'La machine {{name}} ne laisse pas le hub écrire dans ses sessions. Son propriétaire doit y lancer : thorp host allow --terminals',
  summariesOff:
    'La machine {{name}} cache ses propres sessions à ce hub. Lancez-y « thorp open --solo » pour les voir.',
  approvalsUnreadable:
    'Thorp ne peut pas lire {{file}}. Réparez-le ou supprimez-le, puis approuvez de nouveau vos dossiers.',

  upgradeHost:
    'Cette machine utilise Thorp {{host}}, trop ancien pour son hub ({{hub}}). Mettez Thorp à jour sur la machine.',
  upgradeHub:
    'Le hub utilise Thorp {{hub}}, trop ancien pour cette machine ({{host}}). Mettez Thorp à jour sur le hub.',
  linkUnreadable:
    'Le hub ou la machine a envoyé des données que l’autre ne peut pas lire. Utilisez la même version de Thorp sur les deux.',
  linkUnknownCall:
    'Le hub et la machine ont des versions différentes de Thorp, et il manque {{name}} à l’une d’elles. Mettez à jour la plus ancienne.',
  hubUnreachable: 'Le hub {{url}} est injoignable. Vérifiez l’adresse et votre réseau.',
  proxyTooLarge:
    'Le proxy placé devant Thorp a refusé cet envoi, trop volumineux. Demandez à la personne qui gère le hub de relever sa limite.',
  demoOnOwnMachine:
    'La démo ne s’ouvre que sur la machine qui l’exécute, et ce Thorp a une adresse publique. Lancez « thorp demo » sur votre machine.',
  joinBadLink:
    'Ce n’est pas un lien de connexion. Utilisez le lien entier de votre invitation, ou celui de « Connecter une machine ».',
  joinInsecure: 'Un hub situé sur une autre machine doit être joint en https, et non par {{url}}.',
  joinedAlready: 'Cette machine a rejoint {{url}}. Lancez d’abord « thorp leave », ou utilisez un autre THORP_HOME.',
  notJoined: 'Cette machine n’a rejoint aucun hub.',

  badPublicUrl: 'THORP_PUBLIC_URL doit être une adresse https sans chemin, comme https://thorp.example.com.',
  badListen: 'THORP_LISTEN doit être une adresse et un port de cette machine, comme 0.0.0.0:443, et non « {{value}} ».',
  listenUnprotected:
    'Pour écouter au-delà de la boucle locale, définissez THORP_PUBLIC_URL, et soit THORP_TLS_CERT et THORP_TLS_KEY, soit THORP_BEHIND_PROXY=on.',
  cannotListen: 'Thorp ne peut pas écouter sur {{address}}, port {{port}}. Vérifiez THORP_PORT et THORP_LISTEN.',
  badCertificate: 'Thorp ne peut pas utiliser le certificat et la clé indiqués par THORP_TLS_CERT et THORP_TLS_KEY.',
  badSwitch: '{{name}} doit valoir on ou off, et non « {{value}} ».',
} as const
