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
  answered: {
    approve: '{{name}} a approuvé : {{summary}}',
    deny: '{{name}} a refusé : {{summary}}',
    reply: '{{name}} a répondu : {{summary}}',
    grant: '{{name}} a autorisé ceci pour la tâche : {{summary}}',
    unattended: 'Refusé, car personne ne peut approuver : {{summary}}',
  },
} as const
