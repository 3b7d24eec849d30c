export const sandbox = {
  edge: {
    host: {
      title: 'Le laisser joindre un nouvel hôte ?',
      hint: '{{host}} ne fait pas partie des hôtes qu’il peut joindre.',
    },
    read: { title: 'Le laisser lire dans un autre dossier ?', hint: '{{folder}} est hors du dossier de sa tâche.' },
    write: { title: 'Le laisser écrire dans un autre dossier ?', hint: '{{folder}} est hors du dossier de sa tâche.' },
    command: {
      title: 'Lancer ceci hors du bac à sable ?',
      hint: 'La commande pourra lire et modifier vos fichiers, comme l’une des vôtres.',
    },
    file: {
      title: 'Le laisser utiliser un fichier protégé ?',
      hint: 'Ce fichier est hors du dossier de sa tâche, ou d’autres programmes lui obéissent.',
    },
  },
  sandbox: {
    label: 'Bac à sable',
    allowedHosts: {
      label: 'Hôtes que les agents peuvent joindre',
      hint: 'Un par ligne, comme api.example.com ou *.example.com. Inutile d’ajouter les registres de paquets.',
    },
    readFolders: {
      label: 'Dossiers que les agents peuvent lire',
      hint: 'Un par ligne, comme ~/code/shared. Ils ne valent que sur vos machines.',
    },
    atEdge: 'Il ne demande que pour un nouvel hôte ou dossier, ou pour quitter le bac à sable.',
    eachStep: {
      title: 'Approuver chaque étape',
      hint: 'Il demande avant chaque modification, et chaque commande qui fait plus que lire.',
    },
    lacking: 'D’ici là, l’agent demande avant chaque modification et chaque commande.',
    unconfined: 'Ce que vous approuvez s’exécute sans bac à sable.',
  },
  grant: {
    task: 'Autoriser pour cette tâche',
    channel: 'Conserver pour le canal',
    covers: '« Autoriser pour cette tâche » couvre {{words}}.',
    title: 'Autorisé pour cette tâche',
    withdraw: 'Retirer',
    host: 'l’hôte {{host}}',
    read: 'la lecture dans {{folder}}',
    write: 'la lecture et l’écriture dans {{folder}}',
    tool: 'l’outil {{name}}',
    edits: 'les modifications dans le dossier de la tâche',
    exact: 'la commande exacte « {{command}} »',
    prefix: 'les commandes qui commencent par « {{command}} »',
    outside: '{{words}}, hors du bac à sable',
  },
  answered: {
    approve: '{{name}} a approuvé : {{summary}}',
    deny: '{{name}} a refusé : {{summary}}',
    reply: '{{name}} a répondu : {{summary}}',
    grant: '{{name}} a autorisé ceci pour la tâche : {{summary}}',
    unattended: 'Refusé, car personne ne peut approuver : {{summary}}',
  },
} as const
