export const trustProblems = {
  confirmOnMachine:
    'Ceci attend sur la machine {{name}}. Son propriétaire y répond avec « thorp desk » ou « thorp open --solo /desk ».',
  notConfirmed: 'Le propriétaire de cette machine ne l’y a pas confirmé.',
  confirmationWithdrawn: 'Ceci a été retiré avant d’être confirmé sur sa machine.',
  tooManyConfirmations:
    'Trop de confirmations attendent déjà sur cette machine. Son propriétaire y répond avec « thorp desk ».',
  answerOnMachine:
    'La réponse se donne sur sa machine, dans son terminal ou avec « thorp desk ». Pour répondre d’ici, lancez là-bas : thorp host allow --trust-hub answers',
  hubLinkRefused: 'Le hub a donné un lien qui n’est pas une adresse web. Il n’a pas été ouvert.',
  commandsDeclined: 'Vous n’avez pas approuvé ces commandes, donc rien n’a changé.',

  askLevel:
    'Lancer {{provider}} dans une tâche de {{folder}}, sans bac à sable. Jusqu’à la fin de cette session, le hub peut lui faire exécuter n’importe quelle commande en votre nom.',
  askAcp:
    'Lancer cet agent ACP dans une tâche de {{folder}}. Aucun bac à sable ne le retient, et le hub choisit ses consignes.',
  askHosts: 'Laisser désormais le bac à sable joindre ces hôtes.',
  askFolders: 'Laisser désormais le bac à sable lire ces dossiers, fichiers ignorés compris.',
  askBase:
    'Exécuter désormais la commande de préparation, sans bac à sable, sur tout ce que contient la branche {{branch}} de {{folder}}.',
  askCheck: 'Exécuter cette vérification sans bac à sable sur le commit {{commit}} de {{folder}}, écrit par un agent.',
  askOutside: 'Laisser l’agent dans {{folder}} faire ceci hors du bac à sable.',
  askHost: 'Laisser l’agent dans {{folder}} joindre {{host}}.',
  askRead: 'Laisser l’agent dans {{folder}} lire dans {{path}}.',
  askWrite: 'Laisser l’agent dans {{folder}} écrire dans {{path}}.',
  askTool: 'Laisser l’agent dans {{folder}} utiliser l’outil {{tool}}, que le bac à sable ne retient pas.',
  askTerminal:
    'Vous ouvrir {{provider}} dans une tâche de {{folder}}, avec votre configuration et les consignes du hub.',
  askShell: 'Vous ouvrir un shell dans une tâche de {{folder}}. Ses fichiers sont le travail d’un agent.',
  askEditor: 'Préparer une tâche de {{folder}} pour votre éditeur. Ses fichiers sont le travail d’un agent.',
  askPush: 'Pousser le commit retenu {{commit}} de {{folder}} vers la branche {{branch}}.',
  askMerge: 'Fusionner le commit {{commit}} de {{branch}} dans {{base}}, avec votre compte : {{url}}',
  askClosePull: 'Fermer la pull request de {{branch}}, avec votre compte : {{url}}',
  askMarkReady: 'Marquer la pull request de {{branch}} comme prête, avec votre compte : {{url}}',
  askMarkDraft: 'Passer la pull request de {{branch}} en brouillon, avec votre compte : {{url}}',
  askCancelMerge: 'Annuler la fusion de {{branch}}, avec votre compte : {{url}}',
  askUpdateBranch: 'Pousser une fusion de {{base}} vers la branche {{branch}}, avec votre compte : {{url}}',
  askRetarget: 'Faire de {{base}} la base de la pull request de {{branch}}, avec votre compte : {{url}}',
  askSetup:
    'Les exécutions de ce hub se passent de vos skills, de votre mémoire, de vos hooks, plugins et serveurs MCP. Ceux-ci agissent hors du bac à sable, où le hub pourrait en abuser. Les charger désormais ?',
  askTrust:
    'Cette machine fait encore entièrement confiance au hub : quiconque le contrôle peut y exécuter n’importe quelle commande. Elle peut à la place le limiter au bac à sable, et vous demander le reste ici. Vous ne pourrez alors plus approuver ces étapes depuis un téléphone.',
} as const
